package org.cosmicrim.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cosmicrim.Boxes;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Distortion;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.task.Sample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Data other than the paper's, made from the sample box. The scores to beat are those of the paper's network. */
class OwnCatalogueTest {
    private static final Path HALOS = Sample.HALOS.file();

    @TempDir
    Path folder;

    private String said = "";

    private Run score(Path input, Path truth, Object... options) {
        Path output = folder.resolve("result.fits");
        said = Run.ok(Stream.concat(Stream.of("reconstruct", input, "-o", output), Arrays.stream(options))
                        .toArray())
                .err();
        return Run.ok("compare", output, truth, "--json");
    }

    private void assertRecovers(double bits, Path input, Object... options) {
        Run score = score(input, Sample.INITIAL.file(), options);
        assertTrue(score.number("bits") > bits, said + score.number("bits"));
        assertCalibrated(score, 0.05);
        assertTrue(said.contains("RIM") && said.contains("self-check"), said);
    }

    private static void assertCalibrated(Run score, double tolerance) {
        assertArrayEquals(
                Arrays.copyOfRange(score.numbers("r_c"), 1, 4),
                Arrays.copyOfRange(score.numbers("t_f"), 1, 4),
                tolerance);
    }

    private Path saved(Catalogue halos) {
        DataFiles.write(halos.described(Boxes.sample().description()), folder.resolve("halos.fits"));
        return folder.resolve("halos.fits");
    }

    private Path bare(Object... options) {
        Path painted = folder.resolve("painted.fits");
        Run.ok(Stream.concat(Stream.of("paint", HALOS, "-o", painted), Arrays.stream(options))
                .toArray());
        DataFiles.write(ReadingChoices.ofBox(null).readVolume(painted).described(Description.UNKNOWN), painted);
        return painted;
    }

    @Test
    void theHeaviestQuarter() {
        assertRecovers(50_000, HALOS, "--density", 2.5e-4);
    }

    @Test
    void scatteredMasses() {
        Catalogue exact = Boxes.sample();
        float[] masses = new Distortion(null, 0.2).scattered(exact.masses(), new Random(1));
        assertRecovers(
                90_000,
                saved(new Catalogue(exact.positions(), null, masses, exact.extent(), exact.description())),
                "--mass-scatter",
                0.2);
    }

    @ParameterizedTest
    @EnumSource(
            value = Axis.class,
            names = {"X", "Z"})
    void redshiftSpace(Axis axis) {
        assertRecovers(88_000, saved(Boxes.sample().inRedshiftSpace(axis)), "--rsd", axis);
    }

    @Test
    void aVolumeInRedshiftSpace() {
        assertRecovers(82_000, bare("--rsd", "z"), "--rsd", "z");
        assertTrue(said.contains("volume-any-rsd"), said);
    }

    @Test
    void theBestTier() {
        assertRecovers(122_000, HALOS, "--model", "best");
    }

    @ParameterizedTest
    @CsvSource({"mass, 2.5e-4, 42000", "number, 5e-4, 35000"})
    void aBareVolumesWeightingAndDensityAreEstimated(String weight, double density, double bits) {
        assertRecovers(bits, bare("--weight", weight, "--density", density));
        Matcher estimate = Pattern.compile("weights by (\\w+), ([\\d.]+) halos").matcher(said);
        assertTrue(estimate.find(), said);
        assertEquals(weight, estimate.group(1));
        assertEquals(1, Double.parseDouble(estimate.group(2)) / density, 0.12);
    }

    @Test
    void outsideEveryNetworksRangeLbfgsIsUsedAndCalibrated() {
        Path truth = folder.resolve("truth.fits");
        Run.ok("resimulate", Sample.INITIAL.file(), "--no-restore", "--grid", 34, "-o", truth);
        Run score = score(HALOS, truth, "--grid", 34);
        assertTrue(
                said.contains("cell size is 11.76")
                        && said.contains("L-BFGS")
                        && said.contains("estimated from the data"),
                said);
        assertTrue(score.numbers("r_c")[2] > 0.85, score.out());
        assertArrayEquals(score.numbers("r_c"), score.numbers("t_f"), 0.1);
    }

    @Test
    void thePinocchioCatalogueNeedsOnlyItsBox() {
        Path file =
                Path.of(System.getProperty("cosmicrim.outside", "../shared/outside"), "pinocchio_L500_z0.catalog.out");
        assumeTrue(Files.exists(file), "the folder of files from other projects is absent");
        String notes = Run.ok("reconstruct", file, "--box", 500, "-o", folder.resolve("result.fits"))
                .err();
        assertTrue(notes.contains("catalogue-any") && !notes.contains("L-BFGS"), notes);
    }
}
