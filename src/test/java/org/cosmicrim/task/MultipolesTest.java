package org.cosmicrim.task;

import static org.cosmicrim.task.Tasks.HALOS;
import static org.cosmicrim.task.Tasks.TRUTH;
import static org.cosmicrim.task.Tasks.halos;
import static org.cosmicrim.task.Tasks.run;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.cosmicrim.Fixtures;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Content;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Distortion;
import org.cosmicrim.field.Extent;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Volume;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.spectra.Multipoles;
import org.cosmicrim.spectra.Shell;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The corrected spectra against analytic cases. */
class MultipolesTest {
    private static final double SIDE = 200;

    private static Catalogue points(float[] positions, float[] masses) {
        return new Catalogue(positions, null, masses, Extent.cube(SIDE), Description.UNKNOWN);
    }

    private static Catalogue poisson(int count) {
        Random random = new Random(1);
        return points(
                Fixtures.tabulate(3 * count, i -> SIDE * random.nextDouble()),
                Fixtures.tabulate(count, i -> i % 2 == 0 ? 1 : 3));
    }

    private static Multipoles measure(Halos halos, Double shotNoise) {
        return run(MeasureMultipoles.of(halos, shotNoise));
    }

    /** Over the shells from {@code first} on, each by its count of modes. */
    private static double mean(Multipoles power, List<Double> values, int first) {
        List<Shell> shells = power.raw();
        return IntStream.range(first, shells.size())
                        .mapToDouble(i -> shells.get(i).modes() * values.get(i))
                        .sum()
                / shells.stream().skip(first).mapToLong(Shell::modes).sum();
    }

    @Test
    void poissonPointsHaveOnlyShotNoiseUpToNyquist() {
        Catalogue catalogue = poisson(8000); // V/N = 1000, and ⟨w²⟩/⟨w⟩² = 1.25
        Halos weighted = halos(catalogue);
        Multipoles left = measure(weighted, 0.0);
        assertEquals(1250, mean(left, left.p0(), 11), 40);
        assertTrue(left.raw().get(14).power() < 500);
        Multipoles corrected = measure(weighted, null);
        assertEquals(1250, corrected.corrections().shotNoise(), 0.1);
        assertEquals(0, mean(corrected, corrected.p0(), 0), 40);
        assertEquals(0, mean(corrected, corrected.p2(), 0), 90);
        assertEquals(0, mean(corrected, corrected.p4(), 0), 120);

        Volume counted = run(new Paint(Halos.of(catalogue, Weighting.NUMBER, null, null)));
        Multipoles ofVolume = run(MeasureMultipoles.of(counted, false, null));
        assertEquals(1000, ofVolume.corrections().shotNoise(), 0.1);
        assertEquals(0, mean(ofVolume, ofVolume.p0(), 11), 35);
        assertNull(run(MeasureMultipoles.of(run(new Paint(weighted)), false, null))
                .corrections()
                .shotNoise());
    }

    /** Points on a fine comb along x, weighted 1 + 0.5·cos(k·x), have two modes of power V/16. */
    private static Halos planeWave(int periods) {
        int teeth = 97;
        int count = teeth * 64 * 64;
        float[] positions = Fixtures.tabulate(3 * count, i -> switch (i / count) {
            case 0 -> i % teeth * SIDE / teeth;
            case 1 -> i % count / teeth % 64 * SIDE / 64;
            default -> Math.floorDiv(i % count, teeth * 64) * SIDE / 64;
        });
        return halos(points(
                positions,
                Fixtures.tabulate(count, i -> 1 + 0.5 * Math.cos(2 * Math.PI * periods * (i % teeth) / teeth))));
    }

    @Test
    void aPlaneWaveComesBackWholeAndOneBeyondNyquistDoesNotAlias() {
        double whole = Math.pow(SIDE, 3) / 8;
        Multipoles below = measure(planeWave(12), 0.0);
        long modes = below.raw().get(11).modes();
        assertEquals(1, below.p0().get(11) * modes / whole, 0.01);
        assertEquals(-2.5, below.p2().get(11) / below.p0().get(11), 1e-3); // μ = 0
        assertEquals(27.0 / 8, below.p4().get(11) / below.p0().get(11), 1e-3);
        Multipoles beyond = measure(planeWave(20), 0.0);
        double phase = Math.PI * 20 / 32;
        assertEquals(Math.pow(Math.sin(phase) / phase, 4), beyond.raw().get(11).power() * modes / whole, 1e-3);
        assertEquals(0, beyond.p0().get(11) * modes / whole, 1e-5);
    }

    @Test
    void theSamplesPowerDoesNotDependOnTheGrid() {
        Multipoles coarse = measure(Halos.of(HALOS, Weighting.NUMBER, 32, null), null);
        Multipoles fine = measure(Halos.of(HALOS, Weighting.NUMBER, 64, null), null);
        for (int shell = 0; shell < coarse.p0().size(); shell++) {
            assertEquals(1, coarse.p0().get(shell) / fine.p0().get(shell), 0.02);
        }
    }

    @ParameterizedTest
    @EnumSource(Axis.class)
    void kaiserFieldsHaveKaisersMultipoles(Axis axis) {
        double beta = 0.6;
        Box box = Box.cube(32, 32);
        float[] spike = Fixtures.tabulate(
                box.grid().cells(), i -> i == 0 ? Math.sqrt(box.grid().cells()) : 0); // P = 1
        float[] values = run((session, progress) -> {
            Fourier fourier = session.fourier(box, 10);
            Tensor kaiser =
                    fourier.table(mode -> mode.k() == 0 ? 0 : 1 + beta * Math.pow(mode.k(axis.index()) / mode.k(), 2));
            return fourier.field(
                            fourier.spectrum(fourier.workspace().column(spike)).times(kaiser))
                    .toArray();
        });
        Description linear = Description.UNKNOWN.derived(Content.LINEAR, 0).distorted(new Distortion(axis, 0));
        Multipoles power = run(MeasureMultipoles.of(new Volume(values, box, linear), false, null));
        assertEquals(1 + 2 * beta / 3 + beta * beta / 5, mean(power, power.p0(), 0), 0.005);
        assertEquals(4 * beta / 3 + 4 * beta * beta / 7, mean(power, power.p2(), 0), 0.01);
        assertEquals(8 * beta * beta / 35, mean(power, power.p4(), 0), 0.03);
    }

    @Test
    void aSavedGridKeepsItsWindowWhichIsDividedOutOnce(@TempDir Path folder) {
        Volume painted = run(new Paint(halos(poisson(8000))));
        DataFiles.write(painted, folder.resolve("painted.tif"));
        Volume saved = ReadingChoices.ofBox(null).readVolume(folder.resolve("painted.tif"));
        Volume foreign = saved.described(Description.UNKNOWN);
        for (MeasureMultipoles task : List.of(
                MeasureMultipoles.of(saved, false, null),
                MeasureMultipoles.of(saved, true, null),
                MeasureMultipoles.of(foreign, true, null))) {
            Multipoles power = run(task);
            assertEquals(1250, mean(power, power.p0(), 11), 40);
        }
        for (Volume plain : List.of(foreign, TRUTH)) {
            Multipoles power = run(MeasureMultipoles.of(plain, false, null));
            assertEquals(1, power.p0().get(14) / power.raw().get(14).power(), 1e-6);
        }
        Fixtures.assertRefused("no painting window", () -> MeasureMultipoles.of(TRUTH, true, null));
    }
}
