package org.cosmicrim.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.cosmicrim.Boxes;
import org.cosmicrim.Fixtures;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Content;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.task.Sample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The main job on the sample box, against the figures of the PyTorch baseline and its scorer. */
class ReconstructionTest {
    private static final Path HALOS = Sample.HALOS.file();
    private static final Path TRUTH = Sample.INITIAL.file();

    @TempDir
    Path folder;

    private Run score(Path input, Object... options) {
        Path output = folder.resolve("result.fits");
        Run.ok(Stream.concat(Stream.of("reconstruct", input, "-o", output), Arrays.stream(options))
                .toArray());
        return Run.ok("compare", output, TRUTH, "--json");
    }

    private float[] result() {
        return ReadingChoices.ofBox(null)
                .readVolume(folder.resolve("result.fits"))
                .values();
    }

    @ParameterizedTest
    @CsvSource({"false, mass, 110000", "true, mass, 93000", "false, number, 61000", "true, number, 50000"})
    void bundledModelsReachTheirScoresAndAreCalibrated(boolean painted, String weight, double bits) {
        Path input = painted ? folder.resolve("painted.tif") : HALOS;
        if (painted) {
            Run.ok("paint", HALOS, "-o", input, "--weight", weight);
        }
        Run score = score(input, "--weight", weight);
        assertTrue(score.number("bits") > bits, score.out());
        assertArrayEquals(score.numbers("r_c"), score.numbers("t_f"), 0.03);
    }

    @Test
    void standardReconstructionMatchesTheBaseline() {
        Run measured = score(HALOS, "--method", "standard", "--weight", "mass", "--smoothing", 10);
        assertTrue(measured.number("bits") > 22_000, measured.out());
        assertEquals(1, measured.numbers("t_f")[1], 0.15);

        Run given = score(HALOS, "--method", "standard", "--bias", 2.09, "--smoothing", 10);
        assertArrayEquals(new double[] {0.9928, 0.9659, 0.7707, 0.4508, 0.2242}, given.numbers("r_c"), 2e-4);
        assertArrayEquals(new double[] {0.883, 0.892, 0.972, 1.066, 1.091}, given.numbers("t_f"), 1e-3);
        assertEquals(22016, given.number("bits"), 3);
        assertTrue(score(Sample.PAINTED.file(), "--method", "standard").number("bits") > 20_000);
    }

    /** Weights by number with the best smoothing give 49,900, 28,400 and 10,300 bits at these densities. */
    @ParameterizedTest
    @CsvSource({"1e-3, 64000", "2.5e-4, 33000", "5e-5, 10500"})
    void standardReconstructionChoosesItsWeightsAndSmoothing(double density, double bits) {
        Run score = score(HALOS, "--method", "standard", "--density", density);
        assertTrue(score.number("bits") > bits, score.out());
    }

    @Test
    void shiftedCataloguesKeepTheConventionalDefaults() {
        score(HALOS, "--method", "standard", "--weight", "mass", "--smoothing", 10);
        float[] expected = result();
        score(HALOS, "--method", "standard", "--shifted");
        assertArrayEquals(expected, result());
    }

    @Test
    void standardReconstructionReturnsTheFieldAtRedshiftZero() {
        Path evolved = folder.resolve("evolved.fits");
        Run.ok("forward", TRUTH, "-o", evolved, "--redshift", 2, "--b1", 0.4);
        Run score = score(evolved, "--method", "standard", "--bias", 1 + 0.4 / 0.41886);
        assertEquals(1, score.numbers("t_f")[0], 0.03);
        assertTrue(score.numbers("r_c")[2]
                > Run.ok("compare", evolved, TRUTH, "--json").numbers("r_c")[2]);
    }

    @Test
    void aVolumeFromAnotherProgramIsRecognisedByItsPower() {
        for (String weight : List.of("mass", "number")) {
            Path painted = folder.resolve(weight + ".fits");
            Run.ok("paint", HALOS, "-o", painted, "--weight", weight);
            score(painted);
            float[] expected = result();
            DataFiles.write(
                    ReadingChoices.ofBox(null)
                            .readVolume(painted)
                            .rescaled(7, 7)
                            .described(Description.UNKNOWN),
                    painted); // as counts
            score(painted);
            Fixtures.assertClose(expected, result(), 2e-3);
        }
    }

    @Test
    void aCentredBoxInOtherUnitsOfMassGivesTheShiftedField() {
        score(HALOS);
        float[] plain = result();
        Map<String, float[]> columns = new LinkedHashMap<>();
        Boxes.columns(i -> true)
                .forEach((name, v) -> columns.put(
                        name.toLowerCase(Locale.ROOT),
                        Fixtures.tabulate(
                                v.length,
                                i -> name.equals("MASS") ? v[i] / 1e10 : v[i] - (name.equals("Z") ? 200 : 0))));
        score(Boxes.write(folder.resolve("centred.fits"), columns, Map.of()), "--box", 400);
        Fixtures.assertClose(
                Fixtures.tabulate(plain.length, i -> plain[(i + plain.length / 2) % plain.length]), result(), 1e-3);
    }

    @Test
    void aBoxOfUnequalSidesServesAsWell() {
        score(HALOS);
        float[] single = result();
        Map<String, float[]> columns = Boxes.columns(i -> true);
        columns.replaceAll((name, v) ->
                Fixtures.tabulate(2 * v.length, i -> v[i % v.length] + (name.equals("Z") && i >= v.length ? 400 : 0)));
        Path doubled = Boxes.write(folder.resolve("long.fits"), columns, Map.of("BOXSIZE", 400, "BOXSIZEZ", 800));
        Run.ok("reconstruct", doubled, "-o", folder.resolve("result.fits"));
        Fixtures.assertClose(Fixtures.tabulate(2 * single.length, i -> single[i % single.length]), result(), 1e-3);
    }

    @Test
    void aBatchGoesOnPastABadFileAndRepeatsExactly() throws IOException {
        Path copy = Files.copy(HALOS, folder.resolve("copy-halos.fits"));
        Path out = folder.resolve("new/results");
        Run run = Run.of("reconstruct", HALOS, folder.resolve("missing.fits"), copy, "-o", out);
        assertEquals(2, run.code());
        assertTrue(run.err().contains("missing.fits: no such file"), run.err());
        Volume first = ReadingChoices.ofBox(null).readVolume(out.resolve("check-21-reconstructed.fits"));
        assertArrayEquals(
                first.values(),
                ReadingChoices.ofBox(null)
                        .readVolume(out.resolve("copy-reconstructed.fits"))
                        .values());
        assertEquals(Box.cube(64, 400), first.box());
        assertEquals(Content.LINEAR, first.description().content());
        String history = String.join("\n", first.description().history());
        assertTrue(
                history.contains("RIM") && history.contains(HALOS.toString()) && !history.contains("copy-halos"),
                history);
    }

    @Test
    void demoPrintsScoresAndDraws() throws IOException {
        assertTrue(Run.ok("demo", "-o", folder).out().matches("(?s).*bits +1\\d{5}\n"));
        for (String name : List.of("fields.png", "scores.png")) {
            var picture = ImageIO.read(folder.resolve(name).toFile());
            int[] pixels = picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth());
            assertTrue(Arrays.stream(pixels).distinct().count() > 3, name);
        }
    }

    @Test
    void powerOfAPlaneWaveIsInItsShell() {
        Path wave = folder.resolve("wave.fits");
        Box box = new Box(new Grid(16, 24, 16), 5);
        DataFiles.write(
                new Volume(
                        Fixtures.tabulate(box.grid().cells(), i -> 0.5 * Math.cos(2 * Math.PI * 3 * (i % 16) / 16)),
                        box,
                        Description.UNKNOWN),
                wave);
        Run run = Run.ok("power", wave, "--json", "--plot", folder.resolve("power.png"));
        double[] power = run.numbers("power");
        double[] modes = run.numbers("modes");
        assertEquals(7, power.length);
        for (int shell = 0; shell < power.length; shell++) { // two modes, each V·(A/2)²
            assertEquals(shell == 2 ? 2 * box.volume() / 16 : 0, power[shell] * modes[shell], 0.5);
        }
    }
}
