package org.cosmicrim.forward;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import org.cosmicrim.Fixtures;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.EngineChoice;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Tape;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.Growth;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LeapfrogTest {
    private static final Box BOX = new Box(new Grid(32, 4, 4), 10);
    private static final double K = 2 * Math.PI / BOX.length(0);

    private final Workspace workspace = new Workspace(EngineChoice.ND4J.start());
    private final Fourier fourier = new Fourier(workspace, BOX);

    @AfterEach
    void close() {
        workspace.close();
    }

    private static double q(int cell) {
        return cell % BOX.grid().nx() * BOX.cellSize();
    }

    private Tensor wave(double amplitude) {
        return fourier.spectrum(workspace.column(
                Fixtures.tabulate(BOX.grid().cells(), i -> amplitude * Math.cos(K * q(i)))));
    }

    /** The x displacement of that wave, which Zel'dovich gives exactly until shells cross. */
    private static float[] displacement(double amplitude) {
        return Fixtures.tabulate(BOX.grid().cells(), i -> -amplitude * Math.sin(K * q(i)) / K);
    }

    private float[] movedAlongX(Term positions) {
        return positions
                .minus(BOX.lattice(workspace))
                .evaluate()
                .planes()
                .get(0)
                .evaluate()
                .toArray();
    }

    /** Without a cosmological constant D = a and f = 1, so the expected values need no growth integral. */
    @ParameterizedTest
    @CsvSource({"2, 1", "2, 2", "20, 2", "7, 3"})
    void aLongWaveGrowsLinearlyWithAnyNumberOfSteps(int steps, int meshFactor) {
        Cosmology matterOnly = new Cosmology(1, 0.05, 0.7, 1, 0.8);
        Schedule schedule = new Schedule(matterOnly, steps, List.of(0.0, 1.0));
        assertEquals(steps, schedule.steps());
        List<Double> seen = new ArrayList<>();
        Leapfrog.Observer observer = (z, particles) -> {
            seen.add(z);
            float[] expected = displacement(0.02 / (1 + z));
            Fixtures.assertClose(expected, movedAlongX(particles.positions()), 0.015);
            Fixtures.assertClose(
                    expected, particles.rates().planes().get(0).evaluate().toArray(), 0.025);
            assertEquals(100 * Math.sqrt(1 + z), Particles.velocityPerRate(matterOnly, z), 1e-9);
        };
        new Leapfrog(BOX, meshFactor, schedule)
                .run(
                        new Lpt(fourier, schedule.firstGrowth()).particles(wave(0.02)),
                        Leapfrog.Order.KEPT,
                        observer,
                        Progress.SILENT);
        assertEquals(List.of(1.0, 0.0), seen);
    }

    @Test
    void everyGravityGivesKaisersFactorAtRedshiftOne() {
        Growth growth = Growth.at(Cosmology.DEFAULT, 1);
        float[] expected = displacement(0.02 * growth.d1() * (1 + growth.f1()));
        for (Motion motion : List.of(
                Lpt.zeldovich(fourier, growth, Axis.X),
                new Lpt(fourier, growth, Axis.X),
                new ParticleMesh(fourier, Cosmology.DEFAULT, 1, Axis.X))) {
            Fixtures.assertClose(expected, movedAlongX(motion.positions(wave(0.02))), 0.015);
        }
    }

    @Test
    void aGradientKeepsOnlyTheParticlesOfEachStep() {
        long particleBytes = 6L * Float.BYTES * BOX.grid().cells();
        assertEquals(20 * particleBytes, gradientBytes(24) - gradientBytes(4));
    }

    private long gradientBytes(int steps) {
        Schedule schedule = new Schedule(Cosmology.DEFAULT, steps, List.of(0.0));
        workspace.trim();
        return workspace.tidily(() -> {
            Tensor linear = wave(0.5);
            Lpt start = new Lpt(fourier, schedule.firstGrowth());
            Tape.differentiate(
                    List.of(linear),
                    () -> new Leapfrog(BOX, 3, schedule)
                            .run(start.particles(linear), Leapfrog.Order.KEPT, (z, seen) -> {}, Progress.SILENT)
                            .positions());
            return workspace.bytes();
        });
    }
}
