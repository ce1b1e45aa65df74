package org.cosmicrim.imagej;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ij.measure.ResultsTable;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.task.Sample;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The downloads, as a user gets them: unzipped into an empty folder, and run in a process of their own. */
class PackageIT {
    private static final Path FIJI_JARS = Path.of("target/fiji-jars").toAbsolutePath();
    private static final Path IJ_JAR = Path.of("target/app/lib/ij-1.54p.jar").toAbsolutePath();

    /** With a space, as in "Program Files". */
    private static Path imagej;

    private static Volume fromCommandLine;

    @BeforeAll
    static void install(@TempDir Path temporary) throws Exception {
        imagej = temporary.resolve("Image J");
        Download.unzip("fiji", imagej);
        Path cli = temporary.resolve("command line");
        Download.unzip("cli", cli);
        Path root = cli.resolve(cli.toFile().list()[0]);
        Download.run(
                cli,
                List.of(
                        "bash",
                        root + "/bin/cosmicrim",
                        "reconstruct",
                        root + "/cosmicrim/sample-volumes/check-21-painted.fits",
                        "-o",
                        "result.fits"));
        fromCommandLine = ReadingChoices.ofBox(null).readVolume(cli.resolve("result.fits"));
    }

    @Test
    void examplesRunInPlainImageJWithItsWindows(@TempDir Path output) throws Exception {
        runExamples(List.of(IJ_JAR.toString()), List.of("-port0", "-macro"), true, output);
    }

    /** Fiji's launcher puts its own jars, then the plugins, on one class path. */
    @Test
    void examplesRunInBatchModeBehindFijisJavaCppImgLib2AndSciJava(@TempDir Path output) throws Exception {
        runExamples(
                List.of(FIJI_JARS + "/*", IJ_JAR.toString(), imagej + "/plugins/*", imagej + "/plugins/CosmicRIM/*"),
                List.of("-batch"),
                false,
                output);
    }

    @Test
    void aBadOptionStopsABatchMacroWithoutWaitingForAnyone() throws Exception {
        Path macro =
                Files.writeString(imagej.resolve("bad.ijm"), "run('Open Sample', 'colour=red'); print('went on');");
        String printed = imageJ(List.of(IJ_JAR.toString()), List.of("-batch", macro.toString()));
        assertTrue(printed.contains("Open Sample: there is no option 'colour'; choose from truth"), printed);
        assertFalse(printed.contains("went on"), printed);
    }

    @Test
    void theZipReplacesNothingOfFijisAndAddsNoSecondProcessors() throws IOException {
        try (ZipFile zip = new ZipFile(Download.zip("fiji").toFile())) {
            assertEquals(
                    List.of(),
                    zip.stream()
                            .filter(entry -> !entry.isDirectory())
                            .map(ZipEntry::getName)
                            .filter(name -> !name.matches(
                                            "plugins/CosmicRIM_\\.jar|(plugins/CosmicRIM|macros/CosmicRIM|cosmicrim)/.*")
                                    || name.matches("plugins/.*(javacpp|slf4j-nop|/ij-).*"))
                            .toList());
        }
        try (ZipFile scijava = new ZipFile(
                imagej.resolve("plugins/CosmicRIM/cosmicrim-scijava.jar").toFile())) {
            String index = new String(
                    scijava.getInputStream(scijava.getEntry("META-INF/json/org.scijava.plugin.Plugin"))
                            .readAllBytes(),
                    StandardCharsets.UTF_8);
            assertTrue(index.contains("DefaultCommandService"));
            assertFalse(index.contains("processor"));
        }
    }

    /** With the Vector API the voxels are the command line's. On ND4J they differ by rounding. */
    private static void runExamples(List<String> classPath, List<String> mode, boolean vectors, Path output)
            throws Exception {
        Files.copy(Sample.PAINTED.file(), output.resolve("a box-painted.fits"));
        Files.copy(Sample.INITIAL.file(), output.resolve("a box-initial.fits"));
        Files.copy(Sample.PAINTED.file(), output.resolve("b-painted.fits"));
        List<String> arguments = new ArrayList<>(mode);
        arguments.addAll(List.of(
                Path.of("src/test/resources/run-examples.ijm").toAbsolutePath().toString(), output.toString()));
        String printed = imageJ(
                classPath, arguments, vectors ? "--add-modules=jdk.incubator.vector" : "-Dcosmicrim.onednn=true");
        assertEquals(
                Set.of("Folder.ijm", "Hyperstack.ijm", "Methods.ijm", "RoundTrip.ijm", "Sample.ijm"),
                Set.of(imagej.resolve("macros/CosmicRIM").toFile().list()));
        assertTrue(Files.exists(output.resolve("finished")), printed);

        for (String result : List.of("a box", "b")) {
            assertArrayEquals(
                    fromCommandLine.values(),
                    ReadingChoices.ofBox(null)
                            .readVolume(output.resolve("reconstructed/" + result + "-reconstructed.fits"))
                            .values(),
                    vectors ? 0 : 1e-4f);
        }
        ResultsTable folder = ResultsTable.open(output + "/reconstructed/results.csv");
        assertEquals(List.of("a box", "b"), List.of(folder.getLabel(0), folder.getLabel(1)));
        assertEquals(folder.getValue("rms", 0), folder.getValue("rms", 1));

        double bits = bits(output, "Sample")[0];
        assertTrue(bits > 93_000, "the sample gave " + bits);
        assertEquals(bits, folder.getValue("bits", 0));
        assertTrue(Files.readString(output.resolve("Sample.txt")).contains("check-21-reconstructed-rotating"));

        double[] frames = bits(output, "Hyperstack");
        assertEquals(bits, frames[0]);
        assertEquals(bits, frames[1], 0.03 * bits);
        assertNotEquals(bits, frames[1]);

        double[] methods = bits(output, "Methods");
        assertTrue(methods[0] > 22_000 && methods[1] > 40_000 && methods[3] > 110_000, Arrays.toString(methods));
        assertEquals(bits, methods[2]);

        ResultsTable roundTrip = ResultsTable.open(output + "/RoundTrip.csv");
        assertTrue(
                roundTrip.getValue("r_c(0.1)", 0) > 0.98 && roundTrip.getValue("r_c(0.2)", 0) > 0.9,
                roundTrip.getRowAsString(0));
    }

    private static double[] bits(Path output, String example) throws IOException {
        return ResultsTable.open(output + "/" + example + ".csv").getColumn("bits");
    }

    private static String imageJ(List<String> classPath, List<String> arguments, String... javaOptions)
            throws Exception {
        List<String> command = new ArrayList<>(List.of(
                System.getProperty("java.home") + "/bin/java",
                "-Xmx2g",
                "-cp",
                String.join(File.pathSeparator, classPath),
                "ij.ImageJ",
                "-ijpath",
                imagej.toString()));
        command.addAll(1, List.of(javaOptions));
        command.addAll(arguments);
        return Download.run(imagej, command);
    }
}
