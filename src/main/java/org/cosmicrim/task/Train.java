package org.cosmicrim.task;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Box;
import org.cosmicrim.io.ModelFiles;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.reconstruction.Model;
import org.cosmicrim.reconstruction.Range;
import org.cosmicrim.training.Checkpoint;
import org.cosmicrim.training.CheckpointFiles;
import org.cosmicrim.training.Example;
import org.cosmicrim.training.Plan;
import org.cosmicrim.training.Trainer;
import org.jspecify.annotations.Nullable;

/**
 * Trains a model and writes it to {@code output}. The last {@code holdOut} boxes are only scored. A checkpoint is kept
 * beside the output until the model is written; {@code resume} goes on from it. The weights start as those of the {@code parent}, if
 * there is one. Steps are recomputed in the backward pass on request, or where they would not fit otherwise.
 */
public record Train(
        Simulations simulations,
        Plan plan,
        @Nullable LinearPower power,
        @Nullable Model parent,
        boolean recompute,
        int holdOut,
        int checkpointEvery,
        boolean resume,
        Path output,
        String command)
        implements Task<Model> {

    public Train {
        if (holdOut < 0 || holdOut >= simulations.examples().size()) {
            throw new BadInputException("cannot hold out " + holdOut + " of "
                    + simulations.examples().size() + " boxes; leave at least one to train on");
        }
        if (checkpointEvery < 1) {
            throw new BadInputException("cannot checkpoint every " + checkpointEvery + " updates; give 1 or more");
        }
        if (!plan.variety().varies()) {
            simulations.requireAlike(plan.variety().numberDensity() != null);
        }
    }

    public static int defaultHoldOut(Simulations simulations) {
        return simulations.examples().size() / 10;
    }

    private static Path checkpointOf(Path output) {
        return output.resolveSibling(output.getFileName() + ".checkpoint");
    }

    @Override
    public Model perform(Session session, Progress progress) {
        Path checkpointFile = checkpointOf(output);
        Checkpoint resumed = Files.exists(checkpointFile) ? CheckpointFiles.read(checkpointFile) : null;
        if (resumed != null && !resume) {
            throw new BadInputException(checkpointFile + ": this holds " + resumed.done()
                    + " updates of an unfinished run; add --resume, or delete it");
        }
        List<Example> all = simulations.examples();
        List<Example> validation = all.subList(all.size() - holdOut, all.size());
        Box largest = Collections.max(
                all.stream().map(example -> example.truth().box()).toList(),
                Comparator.comparingInt(box -> box.grid().cells()));
        Range cells = plan.variety().cellSize();
        double kept = cells == null ? 1 : Math.min(1, Math.pow(largest.cellSize() / cells.least(), 3));
        Architecture size = plan.architecture();
        boolean recomputes = recompute || !session.fits(largest, (int) (kept * size.floatsPerCellInTraining(false)));
        Workspace workspace = session.fourier(largest, (int) (kept * size.floatsPerCellInTraining(recomputes)))
                .workspace();
        Trainer.Data data = new Trainer.Data(
                all.subList(0, all.size() - holdOut),
                validation,
                session.linearPower(power, simulations.description()),
                parent);
        Trainer trainer = BadInputException.naming(
                output, () -> new Trainer(workspace, plan, data, recomputes, command, resumed));
        all.get(0).halos().reportReading(progress);
        progress.note("training for " + trainer.card().trainedFor() + ", on "
                + workspace.engine().description() + (recomputes ? ", recomputing each step" : "")
                + (resumed == null ? "" : ", from update " + resumed.done()));
        while (trainer.done() < plan.totalUpdates()) {
            trainer.update();
            if (trainer.done() % checkpointEvery == 0 || trainer.done() % plan.updates() == 0) {
                report(trainer, validation.isEmpty() ? all.subList(0, 1) : validation, progress);
                CheckpointFiles.write(trainer.checkpoint(), checkpointFile);
            }
            progress.advance(trainer.done(), plan.totalUpdates());
        }
        Model model = trainer.checkpoint().model();
        ModelFiles.pack(model).write(output);
        checkpointFile.toFile().delete();
        return model;
    }

    private void report(Trainer trainer, List<Example> scored, Progress progress) {
        double bits = scored.stream()
                .collect(Collectors.averagingDouble(
                        example -> trainer.score(example).bits()));
        if (!Double.isFinite(trainer.loss() + bits)) {
            throw new BadInputException(
                    output + ": training diverged by update " + trainer.done() + "; start again with a lower rate");
        }
        progress.note(String.format(
                Locale.ROOT,
                "update %d: loss %.4f, %.0f bits on %s",
                trainer.done(),
                trainer.loss(),
                bits,
                holdOut == 0 ? "the first training box" : "the held-out boxes"));
    }
}
