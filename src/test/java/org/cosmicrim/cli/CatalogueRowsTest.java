package org.cosmicrim.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.Boxes;
import org.cosmicrim.Fixtures;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.task.Sample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which columns and rows of a catalogue are used. The large cases are variations on the sample. */
class CatalogueRowsTest {
    private static final Map<String, Object> BOX = Map.of("BOXSIZE", 400);

    @TempDir
    Path directory;

    private float[] paint(Path input, Object... options) {
        Path output = directory.resolve("painted.fits");
        Run.ok(Stream.concat(Stream.of("paint", input, "-o", output), Arrays.stream(options))
                .toArray());
        return ReadingChoices.ofBox(null).readVolume(output).values();
    }

    private Path writeSample(Consumer<Map<String, float[]>> change) {
        Map<String, float[]> columns = Boxes.columns(row -> true);
        change.accept(columns);
        return Boxes.write(directory.resolve("catalogue.fits"), columns, BOX);
    }

    /** Appends Poisson(max(M − 5e12, 0)/8e13) satellites to each halo, with its mass and ID, 0.3 Mpc/h away along each axis. */
    private static void addSatellites(Map<String, float[]> columns) {
        float[] masses = Boxes.sample().masses();
        Random random = new Random(1);
        IntStream.Builder hosts = IntStream.builder();
        IntStream.range(0, masses.length).forEach(hosts);
        for (int host = 0; host < masses.length; host++) {
            for (double time = random.nextExponential();
                    time < (masses[host] - 5e12) / 8e13;
                    time += random.nextExponential()) {
                hosts.add(host);
            }
        }
        int[] rows = hosts.build().toArray();
        columns.replaceAll((name, values) -> Fixtures.tabulate(
                rows.length,
                i -> values[rows[i]] + (i >= masses.length && !name.equals("MASS") ? 0.3 * random.nextGaussian() : 0)));
        columns.put("ID", Fixtures.tabulate(rows.length, i -> rows[i]));
    }

    @Test
    void aRowsOwnColumnsTakePrecedenceOverItsHosts() {
        Run.ok("info", Fixtures.resource("cases/galaxies-with-host-columns.csv"))
                .assertPrints("column x, y, z", "(12.911, 87.687, 79.563)", "500 rows share 400 hosts");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void galaxiesThatRepeatTheirHostsMassCountOnce(boolean hasIdentifiers) {
        Path galaxies = writeSample(columns -> {
            addSatellites(columns);
            columns.keySet().removeIf(name -> name.equals("ID") && !hasIdentifiers);
        });
        Path output = directory.resolve("result.fits");
        Run.ok("reconstruct", galaxies, "-o", output).assertPrints("hosts");
        assertEquals(
                119_200,
                Run.ok("compare", output, Sample.INITIAL.file(), "--json").number("bits"),
                500);
    }

    @Test
    void everyGalaxyCountsByNumberAndIsShifted() {
        Path galaxies = writeSample(CatalogueRowsTest::addSatellites);
        assertArrayEquals(paint(galaxies, "--columns", "mass=none"), paint(galaxies, "--weight", "number"));
        Run.ok("reconstruct", galaxies, "-o", directory.resolve("r.fits"), "--method", "standard", "--shifted");
        assertEquals(
                DataFiles.readCatalogue(galaxies, null).count(),
                DataFiles.readCatalogue(directory.resolve("r-shifted.fits"), null)
                        .count());
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.01, 0.1, 0.5})
    void halosWithRoundedMassesAreNotMerged(double logStep) {
        Path rounded = writeSample(columns -> columns.computeIfPresent(
                "MASS",
                (name, masses) ->
                        Fixtures.tabulate(masses.length, i -> logStep * Math.rint(Math.log10(masses[i]) / logStep))));
        assertFalse(Run.ok("info", rounded).assertPrints("log10").out().contains("hosts"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"flagged.fits", "flagged.npy", "flagged.h5"})
    void flaggedSatellitesAreLeftOutOfWeightsByMass(String name) {
        Path flagged = Fixtures.resource("formats/" + name);
        float[] expected = paint(Fixtures.resource("formats/records.npy"), "--box", 60);
        Path written = directory.resolve("as-painted.fits");
        assertArrayEquals(expected, paint(flagged, "--box", 60, "--catalogue", written));
        assertArrayEquals(expected, paint(written));
        assertFalse(Arrays.equals(expected, paint(flagged, "--box", 60, "--subhalos")));
    }

    @ParameterizedTest
    @CsvSource({"is_central, True, False", "central, 1, 0", "satellite, FALSE, TRUE", "is_sub, 0, 1"})
    void flagsInTextHaveManySpellings(String name, String central, String satellite) throws IOException {
        Path file = Files.writeString(
                directory.resolve("flagged.csv"),
                "x,y,z,mass," + name + "\n1,2,3,1e13," + central + "\n2,2,3,1e12," + satellite + "\n40,30,20,1e14,"
                        + central);
        Run.ok("info", file, "--box", 50).assertPrints("marks 1 of 3 rows as satellites");
    }

    @Test
    void duplicatedRowsAreDropped() {
        float[] expected = paint(writeSample(columns -> {}), "--weight", "number");
        Path doubled = writeSample(columns -> columns.replaceAll(
                (name, values) -> Fixtures.tabulate(values.length * 3 / 2, i -> values[i % values.length])));
        assertArrayEquals(expected, paint(doubled, "--weight", "number"));
        Run.ok("info", doubled).assertPrints("32000 rows repeat an earlier one", "number density: 0.001 ");
    }

    @Test
    void galaxiesAtTheirHostsCentresAreNotDuplicates() throws IOException {
        Path file = Files.writeString(
                directory.resolve("occupied.txt"), "x y z\n1 2 3\n" + "20 30 40\n".repeat(2) + "40 10 20\n".repeat(3));
        Run.ok("info", file, "--box", 50).assertPrints("catalogue of 6 halos");
    }

    @ParameterizedTest
    @ValueSource(floats = {0, -99, 99, Float.NEGATIVE_INFINITY})
    void anInvalidLogMassIsRefusedByRow(float value) {
        Path file = writeSample(columns -> columns.computeIfPresent(
                "MASS",
                (name, masses) -> Fixtures.tabulate(masses.length, i -> i == 76 ? value : Math.log10(masses[i]))));
        Run.of("reconstruct", file, "-o", directory.resolve("result.fits")).assertRefused("log10", "row 77");
        assertArrayEquals(paint(Sample.HALOS.file(), "--weight", "number"), paint(file, "--weight", "number"));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e12, 1e13, 1e14, 1e15})
    void linearMassesInLargeUnitsAreNotLogarithms(double unit) {
        Path file = writeSample(columns -> columns.computeIfPresent(
                "MASS", (name, masses) -> Fixtures.tabulate(masses.length, i -> masses[i] / unit)));
        Fixtures.assertClose(paint(Sample.HALOS.file()), paint(file), 1e-5);
    }

    @Test
    void aRunNamesItsColumnsAndTheUnusedWeights() {
        Path file = writeSample(
                columns -> Stream.of("WEIGHT", "VMAX", "SPIN").forEach(name -> columns.put(name, columns.get("MASS"))));
        String expected =
                "masses: column MASS, with no unit stated; unused columns that look like weights or masses: WEIGHT, VMAX;";
        Run.ok("reconstruct", file, "-o", directory.resolve("result.fits"), "--method", "standard")
                .assertPrints("column X, Y, Z", expected);
        Run.ok("power", file).assertPrints(expected);
    }
}
