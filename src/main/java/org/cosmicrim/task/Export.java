package org.cosmicrim.task;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.EngineChoice;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.export.CellStep;
import org.cosmicrim.export.GraphWriter;
import org.cosmicrim.export.Trace;
import org.cosmicrim.io.FileAccess;
import org.cosmicrim.io.ModelFiles;
import org.cosmicrim.io.OutputGuard;
import org.cosmicrim.io.OutputKind;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.network.Parameters;
import org.cosmicrim.network.Weights;
import org.cosmicrim.reconstruction.Model;

/**
 * Writes a model's cell, at one {@code step} of one {@code stage}, both from 1, as a DeepLearning4J graph for cubes of
 * {@code side} cells. A network that is told its conditions is written as it is for those on its card.
 */
public record Export(Model model, int side, int stage, int step, Path output, boolean overwrite) implements Task<Path> {
    private static final int MOST_CELLS_A_SIDE = 256;

    public Export {
        Architecture size = model.card().architecture();
        if (side < 4 || side > MOST_CELLS_A_SIDE || side % size.gridMultiple() != 0) {
            throw new BadInputException("cannot export for a grid of " + side + "; give a multiple of "
                    + size.gridMultiple() + " from 4 to " + MOST_CELLS_A_SIDE);
        }
        if (stage < 1 || stage > size.stages() || step < 1 || step > size.steps()) {
            throw new BadInputException("the model has no step " + step + " of stage " + stage
                    + "; give a step from 1 to " + size.steps() + " and a stage from 1 to " + size.stages());
        }
        new OutputGuard(List.of(), overwrite).reserve(output, OutputKind.GRAPH);
    }

    /** A bundled model's name, "default", "best" or "paper", or else a model file's. */
    public static Model modelNamed(String name) {
        String bundled = Map.of("default", "catalogue-mass", "best", "catalogue-mass-wide", "paper", "paper-standard")
                .getOrDefault(name, name);
        return BundledModels.names().contains(bundled) ? ModelFiles.bundled(bundled) : ModelFiles.read(Path.of(name));
    }

    @Override
    public Path perform(Session session, Progress progress) {
        Architecture architecture = model.card().architecture();
        Grid grid = Grid.cube(side);
        Trace trace = CellStep.trace(cellWeights(session.workspace(), grid), architecture, grid, step - 1);
        GraphWriter writer = EngineChoice.service("nd4j", GraphWriter.class);
        FileAccess.write(output, stream -> writer.write(trace, stream));
        return output;
    }

    /** The values that the cell is given, by the names under which it asks for them. */
    private Map<String, float[]> cellWeights(Workspace workspace, Grid grid) {
        Parameters own = model.card()
                .parametersAsOnCard(
                        workspace, Weights.stored(workspace, model.weights()).ofStage(stage - 1));
        Map<String, float[]> values = new HashMap<>();
        new CellStep(
                (name, shape, runs, bound) -> {
                    Tensor tensor = own.kernel(name, shape, runs, bound);
                    values.put(name, tensor.toArray());
                    return tensor;
                },
                model.card().architecture(),
                grid,
                step - 1);
        return values;
    }
}
