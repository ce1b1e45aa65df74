package org.cosmicrim.network;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.function.Function;
import org.cosmicrim.Fixtures;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.EngineChoice;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.Growth;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Tracers;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.io.ModelFiles;
import org.cosmicrim.reconstruction.Machine;
import org.cosmicrim.reconstruction.Model;
import org.cosmicrim.reconstruction.Observation;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkTest {
    private static final Grid FINE = new Grid(8, 6, 4);

    private final Workspace workspace = new Workspace(EngineChoice.ND4J.start());

    @AfterEach
    void close() {
        workspace.close();
    }

    private Tensor random(Grid grid, int channels) {
        return workspace.upload(
                new Shape(1, grid.cells(), channels), Fixtures.gaussian(grid.cells() * channels, channels));
    }

    @Test
    void thePapersCellHasThePapersNumberOfWeights() {
        Weights weights = Weights.random(workspace, 1);
        new PaperCell(weights, 16);
        assertEquals(
                556_177,
                weights.toHost().values().stream()
                        .mapToInt(values -> values.length)
                        .sum());
    }

    /** As PyTorch defines both: coarse cell j and fine cell 2j + t − 2 are joined by tap t. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void stridedLayersFollowTheirDefinition(boolean upward) {
        Grid coarse = FINE.halved();
        Weights weights = Weights.random(workspace, 2);
        Layer layer = new StridedLayer(weights, "layer", 2, 3, upward).folded();
        Tensor input = random(upward ? coarse : FINE, 2);
        float[] x = input.toArray();
        float[] kernel = weights.toHost().get("layer.kernel");
        float[] bias = weights.toHost().get("layer.bias");
        float[] expected = Fixtures.tabulate(3 * (upward ? FINE : coarse).cells(), i -> bias[i % 3]);
        for (int j = 0; j < coarse.cells(); j++) {
            for (int tap = 0; tap < 125; tap++) {
                int fx = Math.floorMod(2 * (j % 4) + tap % 5 - 2, 8);
                int fy = Math.floorMod(2 * (j / 4 % 3) + tap / 5 % 5 - 2, 6);
                int fz = Math.floorMod(2 * (j / 12) + tap / 25 - 2, 4);
                int fine = (fz * 6 + fy) * 8 + fx;
                for (int pair = 0; pair < 6; pair++) {
                    expected[3 * (upward ? fine : j) + pair % 3] +=
                            kernel[6 * tap + pair] * x[2 * (upward ? j : fine) + pair / 3];
                }
            }
        }
        Fixtures.assertClose(
                expected,
                (upward ? layer.up(FINE, input) : layer.down(FINE, input))
                        .evaluate()
                        .toArray(),
                1e-5);
    }

    @ParameterizedTest
    @CsvSource({"catalogue-mass, 8", "catalogue-mass, 44", "volume-mass, 28", "paper-standard, 40"})
    void aRunInSlabsEqualsTheWholeOne(String name, int depth) {
        Box box = new Box(new Grid(8, 12, 88), 6.25);
        Lpt lpt = new Lpt(new Fourier(workspace, box), Growth.at(Cosmology.DEFAULT, 0));
        Model model = ModelFiles.bundled(name);
        Machine machine = model.card()
                .machine(lpt, LinearPower.of(Cosmology.DEFAULT), Weights.stored(workspace, model.weights()));
        Tensor positions = workspace
                .upload(new Shape(3, 2000, 1), Fixtures.gaussian(6000, 1))
                .times(400)
                .evaluate();
        Observation halos = Observation.ofHalos(new Tracers(positions, workspace.filled(Shape.column(2000), 1)), box);
        Observation seen = name.startsWith("volume") ? Observation.ofVolume(halos.overdensity(), lpt.lattice()) : halos;
        Fixtures.assertClose(
                machine.path(seen, 1, Sweep.WHOLE, true, Progress.SILENT).get(3).toArray(),
                machine.path(seen, 1, depth, true, Progress.SILENT).get(3).toArray(),
                2e-4);
    }

    @Test
    void aWidenedAndConditionedNetworkStartsAsItsParent() {
        Weights parent =
                Weights.stored(workspace, ModelFiles.bundled("catalogue-mass").weights());
        Grid grid = new Grid(8, 12, 4);
        List<Term> inputs = random(grid, 7).chunks(7);
        Function<UNetCell, float[]> twoSteps = cell -> cell.step(
                        grid,
                        1,
                        () -> inputs,
                        cell.step(grid, 0, () -> inputs, List.of(), Sweep.SILENT)
                                .state(),
                        Sweep.SILENT)
                .channels()
                .get(0)
                .evaluate()
                .toArray();
        float[] expected = twoSteps.apply(new UNetCell(parent, new Architecture(8, 4)));
        Parameters child = new Conditioned(parent.grown(3), workspace.upload(new Shape(1, 1, 2), 0.5f, -1));
        Fixtures.assertClose(expected, twoSteps.apply(new UNetCell(child, new Architecture(12, 4))), 1e-4);
    }
}
