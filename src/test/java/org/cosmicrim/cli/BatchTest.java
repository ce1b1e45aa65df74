package org.cosmicrim.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cosmicrim.Boxes;
import org.cosmicrim.Fixtures;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.io.FileAccess;
import org.cosmicrim.io.InputLists;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Many inputs in one process, and in shards, on small boxes. */
class BatchTest {
    private static final List<String> NAMES = List.of("a", "b", "c", "d", "e");

    @TempDir
    Path folder;

    private Path mocks;
    private Path out;

    @BeforeEach
    void writeMocks() throws IOException {
        mocks = Files.createDirectory(folder.resolve("mocks"));
        out = folder.resolve("out");
        NAMES.forEach(name -> mock(mocks.resolve(name + "-halos.fits"), name.charAt(0)));
    }

    private static Path mock(Path file, long seed) {
        Random random = new Random(seed);
        Map<String, float[]> columns = new LinkedHashMap<>();
        for (String name : List.of("X", "Y", "Z", "VX", "VY", "VZ", "MASS")) {
            columns.put(name, Fixtures.tabulate(500, i -> 125 * random.nextDouble()));
        }
        return Boxes.write(file, columns, Map.of("BOXSIZE", 125));
    }

    private Run batch(Object... arguments) {
        return Run.of(Stream.concat(
                        Stream.of("reconstruct", "-o", out, "--method", "standard", "--bias", 2, "--no-check"),
                        Arrays.stream(arguments))
                .toArray());
    }

    private Path result(String name) {
        return out.resolve(name + "-reconstructed.fits");
    }

    private static void assertSays(Run run, String... phrases) {
        Arrays.stream(phrases).forEach(phrase -> assertTrue(run.err().contains(phrase), run.err()));
    }

    private static List<String> listing(Path folder) {
        return Stream.of(folder.toFile().list()).sorted().toList();
    }

    @Test
    void aRerunSkipsOnlyWhatIsFinishedAndUnchanged() throws IOException {
        assertSays(batch(mocks), "5 written, 0 skipped", mocks.resolve("c-halos.fits") + ": standard reconstruction");
        byte[] whole = Files.readAllBytes(result("b"));
        assertSays(batch(mocks), "0 written, 5 skipped");
        Path changed = mocks.resolve("a-halos.fits");
        var time = Files.getLastModifiedTime(changed);
        Files.setLastModifiedTime(mock(changed, 99), time);
        Files.write(result("b"), Arrays.copyOf(whole, whole.length / 2));
        Files.delete(result("c"));
        assertSays(batch(mocks), "3 written, 2 skipped");
        assertArrayEquals(whole, Files.readAllBytes(result("b")));
        assertSays(batch(mocks, "--smoothing", 15), "5 written");
        assertSays(batch(mocks, "--smoothing", 15, "--overwrite"), "5 written");
        assertSays(batch(changed, "--smoothing", 15), "wrote " + result("a"));
        assertSays(batch("--smoothing=15", mocks), "5 skipped");
    }

    @Test
    void aChangedPowerTableMakesOutputsStale() throws IOException {
        Path table = Files.copy(Fixtures.resource("linear-power-z0.txt"), folder.resolve("power.txt"));
        batch(mocks, "--power", table);
        assertSays(batch(mocks, "--power", table), "5 skipped");
        Files.writeString(table, "# edited\n", StandardOpenOption.APPEND);
        assertSays(batch(mocks, "--power", table), "5 written");
    }

    @Test
    void badFilesAreListedAtTheEnd() throws IOException {
        batch(mocks);
        Files.writeString(mocks.resolve("b-halos.fits"), "damaged");
        Path list = Files.writeString(
                folder.resolve("list.txt"),
                "\uFEFF# mocks\r\n\r\n\"" + mocks.resolve("b-halos.fits") + "\"\r\nmissing.fits \r\n"
                        + mock(folder.resolve("f g.fits"), 6) + "\r\n");
        Run run = batch("--list", list);
        assertEquals(2, run.code());
        String ending = run.err().substring(run.err().indexOf("1 written, 0 skipped as finished, 2 failed:"));
        assertTrue(
                ending.contains("missing.fits: no such file") && ending.contains(result("b") + " is left from"),
                ending);
        assertTrue(Files.exists(result("f g")));
    }

    @Test
    void aRerunTidiesItsOwnLeftoversAndNoOtherShards() throws IOException {
        for (String name : List.of("a", "b")) {
            Path staging = Files.createDirectories(out.resolve("." + name + "-reconstructed.fits.partial"));
            Files.writeString(staging.resolve(".cosmicrim-0.partial"), "half");
        }
        batch(mocks, "--shard", "1/4");
        assertEquals(
                List.of(".b-reconstructed.fits.partial", "a-reconstructed.fits", "e-reconstructed.fits"), listing(out));
    }

    @Test
    void aFolderGivesEachCatalogueOnce() {
        Path runs = folder.resolve("runs");
        for (String name : List.of(
                "a-initial.fits",
                "a-reconstructed.fits",
                "README.txt",
                "deeper/b.csv",
                "fof_0.5/Header/attr-v2",
                "group_tab_004.0",
                "group_tab_004.1",
                "groups_099/fof_subhalo_tab_099.0.hdf5",
                "groups_099/fof_subhalo_tab_099.1.hdf5",
                "mock.1.h5",
                "mock.2.h5")) {
            FileAccess.writeText(runs.resolve(name), "");
        }
        assertEquals(
                Stream.of("fof_0.5", "group_tab_004.0", "groups_099", "mock.1.h5", "mock.2.h5")
                        .map(runs::resolve)
                        .toList(),
                InputLists.inFolder(runs));
    }

    @Test
    void inputsOfOneNameKeepTheirFolders() throws IOException {
        Path first = mock(Files.createDirectory(mocks.resolve("1")).resolve("box.fits"), 1);
        Path second = mock(Files.createDirectory(mocks.resolve("2")).resolve("box.fits"), 2);
        batch(first, second).assertRefused("--keep-folders");
        batch(first, second, "--keep-folders");
        assertTrue(Files.exists(result("1/box")) && Files.exists(result("2/box")));
    }

    @Test
    void mergedShardsGiveTheMeanAndCovarianceOfTheWholeSet() throws IOException {
        Path spectra = folder.resolve("spectra.json");
        Path[] parts = new Path[2];
        for (int shard = 1; shard <= 2; shard++) {
            assertEquals(
                    0,
                    batch(mocks, "--shard", shard + "/2", "--spectra", spectra).code());
            parts[shard - 1] = folder.resolve("spectra-shard-" + shard + "-of-2.json");
        }
        Path merged = folder.resolve("merged.json");
        Run.of("merge", parts[0], "-o", merged).assertRefused("shard 2/2", "missing");
        Run.of("merge", parts[0], parts[0], "-o", merged).assertRefused("twice");
        Run.ok("merge", parts[1], parts[0], "-o", merged);
        assertSays(batch(mocks, "--spectra", spectra), "5 skipped");
        assertEquals(Files.readString(spectra), Files.readString(merged));

        List<double[]> powers = NAMES.stream()
                .map(name -> Run.ok("power", result(name), "--json").numbers("power"))
                .toList();
        Function<ToDoubleFunction<double[]>, Double> mean = f -> powers.stream().collect(Collectors.averagingDouble(f));
        Run stored = new Run(0, Files.readString(merged), "");
        assertEquals(1, stored.numbers("mean")[3] / mean.apply(p -> p[3]), 1e-9);
        double covariance = (mean.apply(p -> p[1] * p[3]) - mean.apply(p -> p[1]) * mean.apply(p -> p[3])) * 5 / 4;
        assertEquals(
                1,
                stored.json()
                                .getAsJsonArray("covariance")
                                .get(1)
                                .getAsJsonArray()
                                .get(3)
                                .getAsDouble()
                        / covariance,
                1e-6);

        batch(mocks, "--shard", "2/2", "--spectra", spectra, "--smoothing", 15);
        Run.of("merge", parts[0], parts[1], "-o", merged).assertRefused("options");
        Files.writeString(spectra, "{\"mine\": 1}");
        batch(mocks, "--spectra", spectra).assertRefused("--overwrite");
    }

    @Test
    void paintRecordsRedshiftSpaceAndReconstructWritesTheShiftedCatalogues() {
        Path distorted = folder.resolve("distorted.fits");
        Path painted = folder.resolve("painted.fits");
        for (int time = 0; time < 2; time++) {
            Run.ok(
                    "paint",
                    mocks.resolve("a-halos.fits"),
                    "-o",
                    painted,
                    "--rsd",
                    "y",
                    "--catalogue",
                    distorted,
                    "--density",
                    1.28e-4);
        }
        assertSays(batch(painted), "along y, recsym");
        assertEquals(
                "y", Run.ok("power", distorted, "--json").json().get("axis").getAsString());
        Run.of("paint", distorted, "-o", painted, "--rsd", "y").assertRefused("already");
        batch(painted, "--shifted").assertRefused("no halos to shift");
        Path other = mocks.resolve("b-halos.fits");
        batch(distorted, other);
        assertSays(batch(distorted, other, "--shifted"), "2 written");
        assertSays(batch(distorted, other, "--shifted"), "2 skipped");
        assertEquals(
                250,
                DataFiles.readCatalogue(out.resolve("distorted-shifted.fits"), null)
                        .count());
        assertEquals(
                8000,
                DataFiles.readCatalogue(out.resolve("distorted-shifted-lattice.fits"), null)
                        .count());
    }
}
