package org.cosmicrim.task;

import static org.cosmicrim.task.Tasks.HALOS;
import static org.cosmicrim.task.Tasks.TRUTH;
import static org.cosmicrim.task.Tasks.halos;
import static org.cosmicrim.task.Tasks.run;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.cosmicrim.Fixtures;
import org.cosmicrim.compute.EngineChoice;
import org.cosmicrim.compute.Scope;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tape;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Dataset;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Distortion;
import org.cosmicrim.field.Extent;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Tracers;
import org.cosmicrim.field.Volume;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.reconstruction.Convention;
import org.cosmicrim.reconstruction.StandardReconstruction;
import org.cosmicrim.spectra.Comparison;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Standard reconstruction in redshift space, and its catalogues. */
class StandardTest {
    /** From pmwd, at z = 0. */
    private static final double GROWTH_RATE = 0.52132;

    private static final StandardSettings RECISO = new StandardSettings(null, null, Convention.RECISO);

    private static Comparison score(Dataset data, StandardSettings settings) {
        return run(new Compare(reconstruct(data, settings), TRUTH));
    }

    /** With the conventional weighting and smoothing, which the baseline and the shifted catalogues have. */
    private static Volume reconstruct(Dataset data, StandardSettings settings) {
        return run(new Reconstruct(halos(data), MethodSettings.ofStandard(settings.withoutTuning(), null), false))
                .field();
    }

    @ParameterizedTest
    @EnumSource(Axis.class)
    void beatsTheBaselineAndKeepsTheAmplitudeOfRealSpace(Axis axis) {
        double real = score(HALOS, StandardSettings.DEFAULTS).summary().get(0).transfer();
        for (StandardSettings settings : List.of(StandardSettings.DEFAULTS, RECISO)) {
            Comparison score = score(HALOS.inRedshiftSpace(axis), settings);
            assertTrue(score.bits() > 17_800, "bits " + score.bits());
            assertEquals(real, score.summary().get(0).transfer(), 0.03);
        }
    }

    @Test
    void aVolumeInRedshiftSpaceGainsFromItsLineOfSight() {
        Volume painted = run(new Paint(halos(HALOS.inRedshiftSpace(Axis.Y))));
        Volume unlabelled = painted.described(painted.description().distorted(Distortion.NONE));
        assertTrue(score(painted, RECISO).bits()
                > 1.05 * score(unlabelled, StandardSettings.DEFAULTS).bits());
        Fixtures.assertRefused("--rsd", () -> score(unlabelled, RECISO));
    }

    /** Halos at q + Ψ·sin(k·q) along the line of sight have δ = −k·Ψ·cos(k·q), so they move back towards q. */
    @ParameterizedTest
    @EnumSource(Convention.class)
    void aPlaneWaveIsMovedBackByTheLinearFlow(Convention convention) {
        int side = 64;
        int count = side * side * side;
        double k = 2 * Math.PI / 400;
        IntToDoubleFunction grid = i -> 6.25 * (((i % count) >> (6 * (i / count))) % side);
        IntToDoubleFunction wave = i -> i / count == 2 ? 0.3 * Math.sin(k * grid.applyAsDouble(i)) : 0;
        IntToDoubleFunction centre = i -> grid.applyAsDouble(i) + 3.125;
        float[] positions = Fixtures.tabulate(
                3 * count,
                i -> centre.applyAsDouble(i) + (i / count == 2 ? 0.3 * Math.sin(k * centre.applyAsDouble(i)) : 0));
        Catalogue catalogue = new Catalogue(
                positions, null, null, Extent.cube(400), Description.UNKNOWN.distorted(new Distortion(Axis.Z, 0)));
        ShiftCatalogue.Shifted shifted =
                run(new ShiftCatalogue(halos(catalogue), null, new StandardSettings(2.0, 10.0, convention)));
        double flow = Math.exp(-50 * k * k) / (2 + GROWTH_RATE);
        Fixtures.assertClose(
                Fixtures.tabulate(3 * count, i -> (1 + GROWTH_RATE) * flow * (positions[i] - centre.applyAsDouble(i))),
                Fixtures.tabulate(3 * count, i -> positions[i] - shifted.halos().positions()[i]),
                0.02);
        double latticeFlow = flow * (convention == Convention.RECSYM ? 1 + GROWTH_RATE : 1);
        Fixtures.assertClose(
                Fixtures.tabulate(3 * count, i -> latticeFlow * wave.applyAsDouble(i)),
                Fixtures.tabulate(
                        3 * count,
                        i -> Math.IEEEremainder(
                                grid.applyAsDouble(i) - shifted.lattice().positions()[i], 400)),
                0.02);
    }

    @Test
    void theShiftedCataloguesLieInTheBoxAndPaintToTheResult() {
        StandardSettings settings = new StandardSettings(2.0, null);
        ShiftCatalogue.Shifted shifted = run(new ShiftCatalogue(halos(HALOS), null, settings));
        for (Catalogue catalogue : List.of(shifted.halos(), shifted.lattice())) {
            float[] at = catalogue.positions();
            assertTrue(IntStream.range(0, at.length).allMatch(i -> at[i] >= 0 && at[i] < 400));
        }
        float[] moved = run(new Paint(halos(shifted.halos()))).values();
        float[] lattice = run(new Paint(halos(shifted.lattice()))).values();
        Fixtures.assertClose(
                reconstruct(HALOS, settings).values(),
                Fixtures.tabulate(moved.length, i -> (moved[i] - lattice[i]) / 2),
                1e-4);
    }

    @Test
    void undoIsDifferentiableInTheBias() {
        Workspace workspace = Session.shared(EngineChoice.ND4J).workspace();
        Scope scope = workspace.scope();
        try (scope) {
            Fourier fourier = new Fourier(workspace, Box.cube(16, 400));
            Tracers tracers = Tracers.of(workspace, HALOS, Weighting.MASS);
            Tensor spectrum = fourier.spectrum(tracers.overdensity(fourier.box()));
            StandardReconstruction standard =
                    new StandardReconstruction(fourier, fourier.box().lattice(workspace), 20, Axis.X, GROWTH_RATE);
            Function<Tensor, Tensor> loss =
                    bias -> Sums.all(standard.undo(spectrum, bias, tracers.positions(), tracers.weights())
                            .times(tracers.overdensity(fourier.box())));
            double expected = (loss.apply(workspace.column(2.05f)).toArray()[0]
                            - loss.apply(workspace.column(1.95f)).toArray()[0])
                    / 0.1;
            Tensor bias = workspace.column(2);
            assertEquals(
                    1,
                    Tape.differentiate(List.of(bias), () -> loss.apply(bias))
                                    .byVariable()
                                    .get(0)
                                    .toArray()[0]
                            / expected,
                    0.02);
        }
    }

    @Test
    void velocitiesMoveHalosByTheFactorOfTheChosenRedshift() {
        Catalogue one = new Catalogue(
                new float[] {1, 2, 99}, new float[] {0, 0, 500}, null, Extent.cube(100), Description.UNKNOWN);
        Catalogue moved = new HaloFacts(Axis.Z, null, null).imposedOn(one, 1.0);
        // E(1) = √(8·0.3089 + 0.6911) = 1.77829.
        assertArrayEquals(new float[] {1, 2, 500 * 2 / 177.829f - 1}, moved.positions(), 1e-3f);
    }
}
