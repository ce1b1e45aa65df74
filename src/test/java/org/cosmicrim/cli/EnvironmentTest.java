package org.cosmicrim.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cosmicrim.Boxes;
import org.cosmicrim.Installation;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.task.Sample;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The command line as a process of its own, on machines and in jobs that differ from a developer's. */
@EnabledOnOs(OS.LINUX)
class EnvironmentTest {
    private static final Path HOME = Installation.home().toAbsolutePath();

    @TempDir
    Path directory;

    /** An installation without any jar that holds a native library for an engine. */
    @BeforeEach
    void installWithoutNativeLibraries() throws IOException {
        Path engine = Files.createDirectories(directory.resolve("home/engines/nd4j"));
        try (Stream<Path> jars = Files.list(HOME.resolve("engines/nd4j"))) {
            for (Path jar : jars.filter(file -> !file.getFileName().toString().contains("-linux-"))
                    .toList()) {
                Files.copy(jar, engine.resolve(jar.getFileName()));
            }
        }
    }

    /** Runs a Bash script in which {@code cosmicrim} is the launcher, and $HALOS and $TRUTH are the sample's files. */
    private Run runScript(String script) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(
                        "bash", "-c", "cosmicrim() { \"$LAUNCHER\" \"$LIB\" \"$@\"; }; " + script)
                .directory(directory.toFile())
                .redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("SLURM_"));
        builder.environment()
                .putAll(Map.of(
                        "LAUNCHER",
                                Path.of("src/build/bin/launch").toAbsolutePath().toString(),
                        "LIB", HOME.resolveSibling("lib").toString(),
                        "HALOS", Sample.HALOS.file().toString(),
                        "TRUTH", Sample.INITIAL.file().toString(),
                        "JAVA_HOME", System.getProperty("java.home"),
                        "COSMICRIM_JAVA_OPTIONS", "-Dcosmicrim.home=home -Dorg.bytedeco.javacpp.cachedir=cache"));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        Run run = new Run(process.waitFor(), output, "");
        assertFalse(output.contains("\tat "), output);
        return run;
    }

    /** The second case has no Vector API either, as in Fiji. */
    @ParameterizedTest
    @ValueSource(strings = {"", "-Dcosmicrim.onednn=true"})
    void theSampleIsReconstructedWithoutNativeLibraries(String javaOption) throws IOException, InterruptedException {
        Run run = runScript("COSMICRIM_JAVA_OPTIONS+=' " + javaOption
                + "'; cosmicrim reconstruct \"$HALOS\" -o out.fits --truth \"$TRUTH\"");
        assertEquals(
                0,
                run.assertPrints("native libraries cannot load", "bits       1194")
                        .code());
    }

    @Test
    void theResultDoesNotDependOnTheThreadCount() throws IOException, InterruptedException {
        runScript(
                "for count in 1 5; do COSMICRIM_JAVA_OPTIONS=-XX:ActiveProcessorCount=$count cosmicrim reconstruct \"$HALOS\" -o $count.fits --engine nd4j; done");
        ReadingChoices reading = ReadingChoices.ofBox(null);
        assertArrayEquals(
                reading.readVolume(directory.resolve("1.fits")).values(),
                reading.readVolume(directory.resolve("5.fits")).values());
    }

    /** The heap is 80% of the limit, less one survivor space. */
    @ParameterizedTest
    @CsvSource({
        "SLURM_MEM_PER_NODE=2000, 1600",
        "SLURM_MEM_PER_CPU=500 SLURM_CPUS_ON_NODE=6, 2400",
        "SLURM_MEM_PER_NODE=8000 SLURM_STEP_TASKS_PER_NODE='4(x2)', 1600"
    })
    void theHeapFitsSlurmsMemoryLimit(String variables, double expectedMegabytes)
            throws IOException, InterruptedException {
        Run run = runScript(variables + " cosmicrim info");
        Matcher heap = Pattern.compile("heap of up to (\\d+) MB").matcher(run.out());
        assertTrue(heap.find(), run.out());
        assertEquals(expectedMegabytes - 45, Double.parseDouble(heap.group(1)), 45);
    }

    /** A limit on the file size fails a write as a full disk does. Only the larger box's result exceeds it. */
    @Test
    void aFullDiskCostsOnlyTheOutputsThatDoNotFit() throws IOException, InterruptedException {
        Boxes.corner(directory, 0);
        runScript(
                        "ulimit -f 200; cosmicrim reconstruct \"$HALOS\" 0-halos.fits -o out/ --method standard --bias 2 --no-check")
                .assertPrints("check-21-reconstructed.fits: cannot be written", "1 written", "1 failed");
        assertArrayEquals(
                new String[] {"0-reconstructed.fits"},
                directory.resolve("out").toFile().list());
    }

    @Test
    void nonAsciiNamesInTheCLocaleDoNotEndABatch() throws IOException, InterruptedException {
        String setUp =
                "export LC_ALL=C; mkdir -p in; for name in a $'\\xc3\\xa9' $'\\xc3\\xbc'; do cp \"$HALOS\" in/$name.fits; done; ";
        String arguments = " reconstruct in -o out/ --method standard --overwrite; rm -r in out";
        runScript(setUp + "cosmicrim" + arguments).assertPrints("3 written");
        runScript(setUp + "\"$JAVA_HOME/bin/java\" $COSMICRIM_JAVA_OPTIONS -cp \"$LIB/*\" org.cosmicrim.cli.Main"
                        + arguments)
                .assertPrints("1 written", "2 failed", "LC_ALL=C.UTF-8");
    }

    @Test
    void aReportThatCannotBeWrittenIsAnError() throws IOException, InterruptedException {
        assertEquals(
                2,
                runScript("cosmicrim power \"$TRUTH\" > /dev/full")
                        .assertPrints("standard output")
                        .code());
    }
}
