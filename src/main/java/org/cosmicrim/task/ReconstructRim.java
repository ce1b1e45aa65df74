package org.cosmicrim.task;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.cosmicrim.Numbers;
import org.cosmicrim.Progress;
import org.cosmicrim.Words;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Content;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Distortion;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Gravity;
import org.cosmicrim.field.Symmetry;
import org.cosmicrim.field.Volume;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.forward.Calibration;
import org.cosmicrim.forward.ForwardModel;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.reconstruction.Conditions;
import org.cosmicrim.reconstruction.ModelCard;

/** The linear field at z = 0 by a recurrent inference machine. */
record ReconstructRim(Halos halos, MethodSettings settings, boolean everyStep) {
    private static final int FLOATS_PER_CELL_TO_CHOOSE = 40;

    /** A reconstruction, or why no network fits the data. */
    sealed interface Outcome permits Solved, ModelChoice.Outside {}

    record Solved(Reconstruction reconstruction) implements Outcome {}

    Outcome solve(Session session, Progress progress) {
        Description data = halos.description();
        if (data.content() == Content.MODEL) {
            return new ModelChoice.Outside("this is a forward-model field, and the networks are trained on halos");
        }
        // Networks look along z.
        Axis lineOfSight = data.distortion().lineOfSight();
        Symmetry turn = lineOfSight == null ? Symmetry.IDENTITY : Symmetry.bringingToZ(lineOfSight);
        Box box = turn.turn(halos.box());
        Fourier fourier = session.fourier(box, FLOATS_PER_CELL_TO_CHOOSE);
        Lpt lpt = session.lpt(fourier, data.distorted(new Distortion(lineOfSight == null ? null : Axis.Z, 0)));
        LinearPower prior = session.linearPower(settings.power(), data);
        StagedHalos staged = StagedHalos.loaded(session, halos, turn, lpt.lattice());
        ModelChoice.Verdict verdict = new ModelChoice(halos, settings.networkOrDefault(), settings.networkStart())
                .decide(session, fourier, staged, prior);
        if (!(verdict instanceof ModelChoice.Chosen chosen)) {
            return (ModelChoice.Outside) verdict;
        }
        ModelCard card = chosen.model().card();

        List<Symmetry> views = settings.network() == NetworkChoice.Tier.BEST
                ? List.of(
                        turn,
                        turn.mirroring(true, true, false),
                        turn.mirroring(false, true, true),
                        turn.mirroring(true, false, true))
                : List.of(turn);
        NetworkRun run = NetworkRun.prepared(session, staged, lpt, prior, chosen.model(), everyStep);
        run.machine().prepare(chosen.conditions(), settings.seed());
        List<float[]> fields = average(run, staged, views, progress);

        Calibration calibration = card.calibrationFor(chosen.conditions());
        Supplier<SelfCheck> check = SelfChecker.start(
                session,
                staged,
                new ForwardModel(lpt, calibration.bias()),
                prior,
                calibration.noisePower(box),
                SelfCheck.Estimator.POSTERIOR_MEAN);
        String step = "RIM (" + card.architecture()
                + (views.size() > 1 ? ", mean of " + views.size() + " reflections" : "") + ") from a " + halos.summary()
                + estimated(chosen.conditions()) + ", with " + chosen.name() + " for: " + card.trainedFor();
        Description result = data.derived(Content.LINEAR, 0).after(step);
        List<Volume> steps = fields.stream()
                .map(field -> new Volume(field, halos.box(), result))
                .toList();
        return new Solved(new Reconstruction(steps, calibration.bias(), Gravity.LPT2, step, check.get()));
    }

    /** The estimates that are wanted, each the mean over the views. The first view is staged, before and after. */
    private List<float[]> average(NetworkRun run, StagedHalos staged, List<Symmetry> views, Progress progress) {
        Symmetry first = views.get(0);
        List<float[]> means = turnedBack(run.run(progress.part(0, views.size())), first);
        for (int v = 1; v < views.size(); v++) {
            staged.load(halos, views.get(v));
            List<float[]> fields = turnedBack(run.run(progress.part(v, views.size())), views.get(v));
            for (int t = 0; t < means.size(); t++) {
                float[] mean = means.get(t);
                float[] field = fields.get(t);
                for (int i = 0; i < mean.length; i++) {
                    mean[i] += (field[i] - mean[i]) / (v + 1);
                }
            }
        }
        if (views.size() > 1) {
            staged.load(halos, first);
            staged.estimate()
                    .write(first.turn(means.get(means.size() - 1), halos.box().grid()));
        }
        return means;
    }

    private List<float[]> turnedBack(List<Tensor> fields, Symmetry view) {
        Grid turned = view.turn(halos.box()).grid();
        return fields.stream()
                .map(field -> view.turnedBack().turn(field.toArray(), turned))
                .toList();
    }

    private String estimated(Conditions found) {
        Description stated = halos.description();
        Weighting weighting = found.weighting();
        Double density = found.numberDensity();
        List<String> guesses = new ArrayList<>();
        if (stated.weighting() == null && weighting != null) {
            guesses.add("weights by " + Words.of(weighting));
        }
        if (stated.numberDensity() == null && density != null) {
            guesses.add(Numbers.brief(density) + " halos per (Mpc/h)^3");
        }
        return guesses.isEmpty() ? "" : " (estimated from it: " + String.join(", ", guesses) + ")";
    }
}
