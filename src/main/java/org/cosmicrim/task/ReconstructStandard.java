package org.cosmicrim.task;

import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.cosmicrim.Words;
import org.cosmicrim.compute.Replay;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Content;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Gravity;
import org.cosmicrim.field.Symmetry;
import org.cosmicrim.field.Volume;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.forward.Bias;
import org.cosmicrim.forward.ForwardModel;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.reconstruction.Observation;
import org.cosmicrim.reconstruction.StandardTuning;
import org.jspecify.annotations.Nullable;

/** The linear field at z = 0 by standard reconstruction. From redshift space too, the result is isotropic. */
record ReconstructStandard(Halos halos, @Nullable LinearPower power, StandardSettings settings) {
    /** The self-check included. */
    private static final int FLOATS_PER_CELL = 70;

    /** Halos' large-scale noise lies between 0 and the Poisson value. The self-check's error covers that range. */
    private static final double LARGE_SCALE_NOISE_FRACTION = 0.5;

    /** It leaves the field with the staged data. */
    private record Run(Replay<Tensor> replay) {}

    /** The staged data, and the setup with its bias written. {@code step} describes them for the history. */
    record Preparation(
            Lpt lpt,
            LinearPower prior,
            StagedHalos staged,
            StandardSetup setup,
            TracerStatistics statistics,
            String step) {}

    Preparation prepare(Session session) {
        Description data = halos.description();
        Axis lineOfSight = data.distortion().lineOfSight();
        if (lineOfSight == null && settings.convention() != null) {
            throw new BadInputException("the convention is for redshift space, and these data are in real space;"
                    + " name their line of sight (--rsd), or leave out the convention");
        }
        Lpt lpt = session.lpt(session.fourier(halos.box(), FLOATS_PER_CELL), data);
        LinearPower prior = session.linearPower(power, data);
        Halos weighted = halos;
        String weighting = "";
        // A specified bias refers to plain weights by mass.
        if (settings.tuned()
                && settings.bias() == null
                && !halos.weightingSpecified()
                && halos.data() instanceof Catalogue catalogue
                && data.weighting() == Weighting.MASS) {
            float[] masses = catalogue.requireMasses();
            double exponent = StandardTuning.chooseMassExponent(masses);
            Catalogue reweighted = Catalogue.computed(
                    catalogue.positions(),
                    null,
                    StandardTuning.computeWeights(masses, exponent),
                    catalogue.extent(),
                    data);
            weighted = new Halos(reweighted, halos.box(), data, halos.input(), true);
            weighting = ", weights mass^" + exponent;
        }
        StagedHalos staged = StagedHalos.loaded(session, weighted, Symmetry.IDENTITY, lpt.lattice());
        TracerStatistics statistics = TracerStatistics.measure(session, weighted, staged, lpt, prior, settings.bias());
        double amplitude = statistics.bias() * lpt.growth().d1();
        double smoothing = Objects.requireNonNullElseGet(
                settings.smoothing(),
                () -> StandardTuning.chooseSmoothing(
                        statistics.shotNoise() / (amplitude * amplitude),
                        halos.box().cellSize(),
                        lineOfSight != null,
                        halos.kind()));
        StandardSetup setup = StandardSetup.of(session, lpt, smoothing, settings.conventionOrDefault());
        setup.bias().write((float) statistics.bias());
        String step = "standard reconstruction from a " + halos.summary()
                + (lineOfSight == null ? "" : ", " + Words.of(settings.conventionOrDefault()))
                + weighting + ", smoothing " + Numbers.brief(smoothing) + " Mpc/h, "
                + (settings.bias() == null ? "measured " : "") + "bias " + Numbers.brief(statistics.bias());
        return new Preparation(lpt, prior, staged, setup, statistics, step);
    }

    Reconstruction solve(Session session) {
        Preparation prepared = prepare(session);
        Lpt lpt = prepared.lpt();
        StagedHalos staged = prepared.staged();
        StandardSetup setup = prepared.setup();
        float[] field = session.prepared(
                        Run.class,
                        List.of(setup, staged),
                        () -> new Run(new Replay<>(lpt.fourier().workspace(), () -> {
                            Observation observation = staged.observation();
                            staged.leave(setup.computeField(
                                    lpt.fourier().spectrum(observation.overdensity()), observation.tracers()));
                            return staged.estimate();
                        })))
                .replay()
                .run()
                .toArray();
        Bias bias = new Bias((prepared.statistics().bias() - 1) * lpt.growth().d1(), 0);
        double noise = LARGE_SCALE_NOISE_FRACTION * prepared.statistics().shotNoise();
        Supplier<SelfCheck> check = SelfChecker.start(
                session,
                staged,
                new ForwardModel(lpt, bias),
                prepared.prior(),
                k -> noise,
                SelfCheck.Estimator.UNFILTERED);
        Volume volume = new Volume(
                field,
                halos.box(),
                halos.description().derived(Content.LINEAR, 0).after(prepared.step()));
        return new Reconstruction(List.of(volume), bias, Gravity.LPT2, prepared.step(), check.get());
    }
}
