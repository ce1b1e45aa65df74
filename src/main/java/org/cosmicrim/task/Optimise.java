package org.cosmicrim.task;

import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.cosmology.Curve;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Content;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Gravity;
import org.cosmicrim.field.ModelParameters;
import org.cosmicrim.field.Symmetry;
import org.cosmicrim.field.Volume;
import org.cosmicrim.forward.Bias;
import org.cosmicrim.forward.Calibration;
import org.cosmicrim.forward.ForwardModel;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.mock.LargeScaleError;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.reconstruction.Amplitude;
import org.cosmicrim.reconstruction.Annealing;
import org.cosmicrim.reconstruction.BlindCalibration;
import org.cosmicrim.reconstruction.Observation;
import org.cosmicrim.spectra.Comparison;
import org.jspecify.annotations.Nullable;

/**
 * The linear field at z = 0 that maximises Eq. 1. Where b1, b2 or the noise is not given, it is what a forward-model
 * field states, or for halos what was calibrated for the bundled model that fits them, or else is estimated from the data.
 * {@code outside} says why no such model fits, if that is known already.
 */
record Optimise(
        Halos halos,
        Method method,
        MethodSettings settings,
        OptimiserSettings own,
        @Nullable String outside) {
    private static final int FLOATS_PER_CELL = 110;
    private static final int DEFAULT_ITERATIONS = 400;

    private record Found(Calibration calibration, String source) {}

    Reconstruction solve(Session session, Progress progress, boolean everyStep) {
        Box box = halos.box();
        Description data = halos.description();
        ModelParameters stated = data.parameters();

        Gravity gravity = Objects.requireNonNullElse(own.gravity(), stated == null ? Gravity.LPT2 : stated.gravity());
        Fourier fourier = session.fourier(box, FLOATS_PER_CELL + Motions.extraFloatsPerCell(gravity));
        Lpt lpt = session.lpt(fourier, data);
        LinearPower prior = session.linearPower(settings.power(), data);
        StagedHalos staged = StagedHalos.loaded(session, halos, Symmetry.IDENTITY, lpt.lattice());
        Observation observation = staged.observation();
        Tensor overdensity = observation.overdensity();
        Found found = calibration(() -> forHalos(session, lpt, prior, staged));
        Bias bias = found.calibration().bias();
        DoubleUnaryOperator noise = found.calibration().noisePower(box);
        ForwardModel model = new ForwardModel(Motions.of(session, fourier, data, gravity), bias);

        // Annealing forgets the short waves at first, which would undo a field that is only to be polished.
        boolean smooths = Objects.requireNonNullElse(own.anneal(), !(settings.start() instanceof StartChoice.Given));
        int iterations = Objects.requireNonNullElse(own.iterations(), DEFAULT_ITERATIONS);
        Annealing annealing = new Annealing(
                model,
                noise,
                prior,
                method == Method.ADAM ? Annealing.Optimiser.ADAM : Annealing.Optimiser.LBFGS,
                smooths);
        int parts = own.calibrate() ? 2 : 1;
        List<Tensor> path =
                annealing.path(createStart(lpt, bias, observation), overdensity, iterations, progress.part(0, parts));
        List<Tensor> kept = path.subList(everyStep ? 0 : path.size() - 1, path.size());
        String calibrationText = "";
        if (own.calibrate()) {
            AmplitudeTrial trial =
                    new AmplitudeTrial(annealing, gravity, iterations, settings.start(), settings.seed());
            List<Comparison.Row> shells = followsForwardModel()
                    ? trial.runOnModel(progress.part(1, parts))
                    : new QuickMock(trial, data).runTrial(overdensity, progress.part(1, parts));
            calibrationText = ", " + LargeScaleError.measure(shells);
            Tensor gain = followsForwardModel()
                    ? Amplitude.correctByTrial(fourier, shells)
                    : Amplitude.correction(fourier, path.get(path.size() - 1), shells, prior);
            kept = kept.stream()
                    .map(field -> fourier.field(fourier.spectrum(field).times(gain)))
                    .toList();
        }

        String step = (smooths ? "annealed " : "") + (method == Method.ADAM ? "Adam" : "L-BFGS") + " (" + iterations
                + " iterations"
                + startInWords() + ", " + gravity.title() + calibrationText
                + ") from a " + halos.summary()
                + ", b1 = " + Numbers.brief(bias.b1()) + ", b2 = " + Numbers.brief(bias.b2()) + ", noise "
                + Numbers.brief(noise.applyAsDouble(box.fundamental())) + " (Mpc/h)^3" + found.source();
        staged.leave(kept.get(kept.size() - 1));
        Description result = data.derived(Content.LINEAR, 0).after(step);
        return new Reconstruction(
                kept.stream()
                        .map(field -> new Volume(field.toArray(), box, result))
                        .toList(),
                bias,
                gravity,
                step,
                SelfChecker.start(
                                session,
                                staged,
                                model,
                                prior,
                                annealing.getAssumedNoise(overdensity),
                                own.calibrate()
                                        ? SelfCheck.Estimator.CALIBRATED_OPTIMUM
                                        : SelfCheck.Estimator.RAW_OPTIMUM)
                        .get()
                        .withTruncation(iterations < DEFAULT_ITERATIONS));
    }

    /** Returns true for a field from the forward model, and for a volume that the user describes by that model's parameters. */
    private boolean followsForwardModel() {
        Content content = halos.description().content();
        return content == Content.MODEL
                || (content == null && own.b1() != null && own.b2() != null && own.noise() != null);
    }

    private Tensor createStart(Lpt lpt, Bias bias, Observation observation) {
        if (settings.start() instanceof StartChoice.Given given
                && !given.field().box().matches(halos.box())) {
            throw new BadInputException("the start has " + given.field().box() + " but the data " + halos.box()
                    + "; give a start on the data's grid");
        }
        return StartChoice.createField(settings.start(), lpt, bias, observation, settings.seed());
    }

    private String startInWords() {
        if (settings.start() instanceof StartChoice.Named named) {
            return named.start() == Architecture.Start.NOISE
                    ? " from noise of seed " + settings.seed()
                    : " from the standard start";
        }
        return settings.start() == null ? "" : " from a given field";
    }

    private Found calibration(Supplier<Found> forHalos) {
        Double b1 = own.b1();
        Double b2 = own.b2();
        Double noise = own.noise();
        if (b1 != null && b2 != null && noise != null) {
            return new Found(white(new ModelParameters(b1, b2, noise)), "");
        }
        ModelParameters stated = halos.description().parameters();
        Found known = stated != null ? new Found(white(stated), "") : forHalos.get();
        Bias bias = new Bias(
                Objects.requireNonNullElse(b1, known.calibration().bias().b1()),
                Objects.requireNonNullElse(b2, known.calibration().bias().b2()));
        return new Found(
                noise == null
                        ? new Calibration(bias, known.calibration().noise())
                        : white(new ModelParameters(bias.b1(), bias.b2(), noise)),
                known.source());
    }

    private Found forHalos(Session session, Lpt lpt, LinearPower prior, StagedHalos staged) {
        Tensor overdensity = staged.observation().overdensity();
        if (outside == null
                && new ModelChoice(halos).decide(session, lpt.fourier(), staged, prior)
                        instanceof ModelChoice.Chosen chosen) {
            return new Found(
                    chosen.model().card().calibrationFor(chosen.conditions()), ", as calibrated for " + chosen.name());
        }
        return new Found(
                lpt.fourier()
                        .workspace()
                        .tidily(() -> new BlindCalibration(lpt, prior).of(overdensity, halos.description())),
                ", estimated from the data");
    }

    private static Calibration white(ModelParameters parameters) {
        return new Calibration(
                new Bias(parameters.b1(), parameters.b2()), new Curve(List.of(0.0), List.of(parameters.noise())));
    }
}
