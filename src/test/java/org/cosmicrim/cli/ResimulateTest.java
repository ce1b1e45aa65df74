package org.cosmicrim.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.jhdf.HdfFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.cosmicrim.Fixtures;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Content;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Distortion;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.task.Sample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResimulateTest {
    private static final Box BOX = Box.cube(16, 80);

    /** D = a and f = 1, so the expected values need no growth integral. */
    private static final Cosmology MATTER_ONLY = new Cosmology(1, 0.05, 0.7, 1, 0.8);

    @TempDir
    Path folder;

    /** One plane wave along y, for which the first order is exact. */
    private Path wave(int periods) {
        float[] values = Fixtures.tabulate(4096, i -> 0.5 * Math.cos(k(periods) * 5 * Math.floorDiv(i, 16) + 1));
        Path file = folder.resolve("wave.fits");
        DataFiles.write(
                new Volume(
                        values,
                        BOX,
                        new Description(
                                Content.LINEAR, 0.0, MATTER_ONLY, null, null, Distortion.NONE, null, List.of())),
                file);
        return file;
    }

    private static double k(int periods) {
        return 2 * Math.PI * periods / 80;
    }

    /** At z = 0, for the lattice with so many points a side. */
    private static float[] displacement(int periods, int side, double scale) {
        return Fixtures.tabulate(
                side * side * side,
                i -> -0.5 * scale / k(periods) * Math.sin(k(periods) * 80 / side * Math.floorDiv(i, side) + 1));
    }

    @ParameterizedTest
    @CsvSource({"1, 16", "7, 16", "7, 44"})
    void exportedParticlesCarryEveryWaveBelowNyquistInFull(int periods, int side) {
        Path file = folder.resolve("ics.hdf5");
        Run.ok(
                "resimulate",
                wave(periods),
                "--no-restore",
                "--particles",
                side,
                "--start-redshift",
                24,
                "--gadget",
                file);
        try (HdfFile hdf = new HdfFile(file)) {
            float[][] at =
                    (float[][]) hdf.getDatasetByPath("PartType1/Coordinates").getData();
            float[][] speed =
                    (float[][]) hdf.getDatasetByPath("PartType1/Velocities").getData();
            assertTrue(Arrays.stream(at).allMatch(p -> Math.min(p[0], p[1]) >= 0 && Math.max(p[0], p[1]) < 80));
            Fixtures.assertClose(
                    displacement(periods, side, 0.04),
                    Fixtures.tabulate(
                            at.length, i -> Math.IEEEremainder(at[i][1] - 80.0 / side * Math.floorDiv(i, side), 80)),
                    1e-3);
            // a·H·f·Ψ/√a is 100·Ψ/a, and Ψ grows as a.
            Fixtures.assertClose(
                    displacement(periods, side, 100), Fixtures.tabulate(at.length, i -> speed[i][1]), 1e-3);
            double[] masses =
                    (double[]) hdf.getChild("Header").getAttribute("MassTable").getData();
            assertEquals(27.754, masses[1] * at.length / BOX.volume(), 1e-2);
            assertEquals(0.04, hdf.getChild("Header").getAttribute("Time").getData());
        }
    }

    @ParameterizedTest
    @CsvSource({"zeldovich, 1e-4", "2lpt, 1e-4", "pm, 0.04"})
    void displacementsPointTowardsTheOverdensity(String gravity, double tolerance) {
        Run.ok(
                "resimulate",
                wave(1),
                "--no-restore",
                "--redshift",
                1,
                "--gravity",
                gravity,
                "--displacements",
                folder.resolve("psi.tif"));
        Fixtures.assertClose(
                displacement(1, 16, 0.5),
                ReadingChoices.ofBox(null)
                        .readVolume(folder.resolve("psi-y.tif"))
                        .values(),
                tolerance);
    }

    @Test
    void aMocksOwnFieldGivesItsHalosAgain() {
        Run.ok("mock", "-o", folder.resolve("a"), "--particles", 24, "--box", 30, "--grid", 24, "--steps", 6);
        Run.ok(
                "resimulate",
                folder.resolve("a-initial.fits"),
                "--no-restore",
                "--steps",
                6,
                "--halos",
                folder.resolve("b.fits"));
        Fixtures.assertClose(
                DataFiles.readCatalogue(folder.resolve("a-halos.fits"), null).masses(),
                DataFiles.readCatalogue(folder.resolve("b.fits"), null).masses(),
                0.01);
    }

    @Test
    void refusesBeforeItWritesAndKeepsOthersFiles() throws IOException {
        Path wave = wave(1);
        Path out = folder.resolve("out.fits");
        Path ics = folder.resolve("ics.hdf5");
        Run.of("resimulate", wave).assertRefused("nothing to write");
        Run.of("resimulate", wave, "-o", wave).assertRefused("also an input");
        Run.of("resimulate", wave, "-o", out, "--halos", out).assertRefused("one name");
        Run.of("resimulate", wave, "-o", out, "--gadget", ics, "--grid", 600).assertRefused("560^3");
        Run.of("resimulate", wave, "-o", out, "--gadget", ics, "--start-redshift", -2)
                .assertRefused("redshift");
        Run.of("resimulate", Sample.PAINTED.file(), "-o", out).assertRefused("linear");
        assertFalse(Files.exists(out));

        Files.writeString(ics, "mine");
        Run.of("resimulate", wave, "--gadget", ics).assertRefused("--overwrite");
        Run.ok("resimulate", wave, "--no-restore", "--gadget", ics, "--overwrite");
        Run.ok("resimulate", wave, "--no-restore", "--gadget", ics);
    }
}
