package org.cosmicrim.compute;

import static org.cosmicrim.Fixtures.assertClose;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import nom.tam.fits.BasicHDU;
import nom.tam.fits.Fits;
import nom.tam.fits.Header;
import nom.tam.util.ArrayFuncs;
import org.cosmicrim.Fixtures;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.Growth;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.forward.Bias;
import org.cosmicrim.forward.ForwardModel;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.forward.Motion;
import org.cosmicrim.forward.ParticleMesh;
import org.cosmicrim.forward.Posterior;
import org.cosmicrim.io.PowerTables;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.network.Sweep;
import org.cosmicrim.network.UNetCell;
import org.cosmicrim.network.Weights;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The rest of the conformance suite: the physics and the network, which are written once over the kernels. */
abstract class PhysicsConformance extends Conformance {
    private static final Growth TODAY = Growth.at(Cosmology.DEFAULT, 0);

    @Test
    void forwardModelAndPosteriorMatchTheFloat64Reference() throws IOException {
        Map<String, float[]> reference = new HashMap<>();
        Header header;
        try (Fits fits = new Fits(Fixtures.resource("forward-32.fits").toFile())) {
            for (BasicHDU<?> hdu : fits.read()) {
                reference.put(
                        hdu.getHeader().getStringValue("EXTNAME", "X"), (float[]) ArrayFuncs.flatten(hdu.getKernel()));
            }
            header = fits.getHDU(0).getHeader();
        }
        Fourier fourier = new Fourier(workspace, Box.cube(32, header.getDoubleValue("BOXSIZE")));
        Lpt lpt = new Lpt(fourier, TODAY);
        Tensor x = workspace.column(reference.get("X"));
        List<Term> displacements = lpt.displacements(fourier.spectrum(x)).planes();
        for (int axis = 0; axis < 3; axis++) {
            assertClose(
                    reference.get("PSI" + "XYZ".charAt(axis)),
                    displacements.get(axis).evaluate().toArray(),
                    1e-4);
        }
        ForwardModel model = new ForwardModel(lpt, new Bias(header.getDoubleValue("B1"), header.getDoubleValue("B2")));
        assertClose(reference.get("MODEL"), model.overdensity(x).evaluate().toArray(), 1e-4);
        Posterior posterior = new Posterior(
                model, k -> header.getDoubleValue("NOISE"), PowerTables.read(Fixtures.resource("linear-power-z0.txt")));
        Tape.Gradient gradient = posterior.gradient(x, workspace.column(reference.get("DATA")));
        assertEquals(1, gradient.value().toArray()[0] / header.getDoubleValue("LOSS"), 1e-4);
        assertClose(reference.get("GRADIENT"), gradient.byVariable().get(0).toArray(), 1e-4);
    }

    @ParameterizedTest
    @MethodSource("grids")
    void posteriorGradientMatchesDifferences(Grid grid) {
        Lpt lpt = new Lpt(new Fourier(workspace, new Box(grid, 6.25)), Growth.at(Cosmology.DEFAULT, 0.5));
        Posterior posterior = new Posterior(
                new ForwardModel(lpt, new Bias(0.7, -0.3)), k -> 500 + 300 * k, LinearPower.of(Cosmology.DEFAULT));
        Tensor x = random(1, grid.cells(), 1);
        Tensor data = random(1, grid.cells(), 1);
        assertGradient(List.of(x), () -> lpt.displacements(lpt.fourier().spectrum(x)), 0.01, 1e-3);
        assertGradient(List.of(x), () -> posterior.loss(x, data), 2e-3, 1e-2);
    }

    static List<Grid> meshes() {
        // Large sheets, with several runs of columns; and long columns.
        return Stream.concat(
                        grids().stream(), Stream.of(new Grid(134, 66, 4), new Grid(5, 6, 128), new Grid(4, 4, 1024)))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("meshes")
    void potentialIsThePaintedFieldOverKSquared(Grid grid) {
        Box box = new Box(grid, 1);
        Points points = box.points(box.lattice(workspace));
        Tensor weights = random(1, grid.cells(), 1);
        Fourier fourier = new Fourier(workspace, box);
        Multipliers overKSquared = fourier.filter(mode -> mode.number() == 0 ? 0 : 1 / (mode.k() * mode.k()));
        assertClose(
                overKSquared.toFields(fourier.spectrum(weights)).toArray(),
                points.potential(weights).toArray(),
                1e-5);
        assertGradient(List.of(weights), () -> points.potential(weights), 0.1, 1e-3);
    }

    @ParameterizedTest
    @MethodSource("meshes")
    void gradientReadOutIsTheFourPointDifferenceOfShiftedReadOuts(Grid grid) {
        int count = 301;
        float cell = 2.5f;
        float[] at = Fixtures.tabulate(
                3 * count, i -> cell * (Math.floor(40 * Math.sin(i * (double) i)) + 0.5 + 0.4 * Math.cos(i)));
        Tensor positions = workspace.upload(new Shape(3, count, 1), at);
        Tensor field = random(1, grid.cells(), 1);
        List<Term> expected = new ArrayList<>();
        for (int axis = 0; axis < 3; axis++) {
            int along = axis;
            IntFunction<Term> shifted = cells -> new Points(
                            grid,
                            cell,
                            workspace.upload(
                                    positions.shape(),
                                    Fixtures.tabulate(at.length, i -> at[i] + (i / count == along ? cells * cell : 0))))
                    .read(field);
            Term inner = shifted.apply(1).minus(shifted.apply(-1));
            expected.add(inner.times(8)
                    .minus(shifted.apply(2))
                    .plus(shifted.apply(-2))
                    .times(1.0 / 12 / cell));
        }
        Points points = new Points(grid, cell, positions);
        assertClose(
                Stack.planes(expected).evaluate().toArray(),
                points.readGradient(field).toArray(),
                1e-4);
        assertGradient(List.of(positions, field), () -> points.readGradient(field), 0.01, 2e-3);
    }

    @ParameterizedTest
    @MethodSource("grids")
    void particleMeshGradientMatchesDifferences(Grid grid) {
        Fourier fourier = new Fourier(workspace, new Box(grid, 6.25));
        Motion motion = new ParticleMesh(fourier, Cosmology.DEFAULT, 0.5, grid.nx() == 8 ? null : Axis.Y);
        Posterior posterior = new Posterior(
                new ForwardModel(motion, new Bias(0.7, -0.3)), k -> 500 + 300 * k, LinearPower.of(Cosmology.DEFAULT));
        Tensor x = random(1, grid.cells(), 1);
        Tensor data = random(1, grid.cells(), 1);
        assertGradient(List.of(x), () -> motion.positions(fourier.spectrum(x)), 2e-3, 5e-3);
        assertGradient(List.of(x), () -> posterior.loss(x, data), 2e-3, 1e-2);
    }

    @Test
    void recomputedWorkHasTheGradientOfPlainWork() {
        Tensor x = random(1, 500, 1);
        Tensor weight = random(1, 500, 1);
        Function<Tensor, List<Tensor>> step = from -> {
            Tensor inner = from.times(weight).tanh().evaluate();
            return List.of(inner.plus(from).evaluate(), inner.squared().evaluate());
        };
        Function<Function<Tensor, List<Tensor>>, List<Tensor>> gradients =
                each -> Tape.differentiate(List.of(x, weight), () -> {
                            List<Tensor> first = each.apply(x);
                            return each.apply(first.get(0))
                                    .get(0)
                                    .times(first.get(1))
                                    .plus(x)
                                    .evaluate();
                        })
                        .byVariable();
        List<Tensor> plain = gradients.apply(step);
        List<Tensor> recomputed = gradients.apply(from -> Tape.recomputed(List.of(from), () -> step.apply(from)));
        for (int v = 0; v < 2; v++) {
            assertClose(plain.get(v).toArray(), recomputed.get(v).toArray(), 1e-6);
        }
    }

    @Test
    void cellGradientMatchesDifferencesThroughTwoSteps() {
        Grid grid = new Grid(8, 4, 12);
        Weights weights = Weights.random(workspace, 3);
        UNetCell cell = new UNetCell(weights, new Architecture(8, 2));
        weights.byName(0).get("leave.kernel").write(Fixtures.gaussian(64, 5));
        List<Term> inputs = random(7, grid.cells(), 1).planes();
        Supplier<Tensor> output = () -> Stack.planes(cell.step(
                                grid,
                                1,
                                () -> inputs,
                                cell.step(grid, 0, () -> inputs, List.of(), Sweep.SILENT)
                                        .state(),
                                Sweep.SILENT)
                        .channels())
                .evaluate();
        boolean rounded =
                convolutionTolerance() > 1e-3; // then only the weights with large gradients show above the noise
        List<Tensor> checked = weights.byName(0).entrySet().stream()
                .filter(entry -> !rounded || entry.getKey().matches("(enter|level0).*kernel"))
                .map(Map.Entry::getValue)
                .toList();
        assertGradient(checked, output, rounded ? 1e-2 : 3e-3, rounded ? 0.05 : 0.03);
    }
}
