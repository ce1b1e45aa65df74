package org.cosmicrim.task;

import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.GaussianField;
import org.cosmicrim.field.Gravity;
import org.cosmicrim.field.Mode;
import org.cosmicrim.field.Volume;
import org.cosmicrim.forward.ForwardModel;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.forward.Motion;
import org.cosmicrim.mock.KeptPower;
import org.cosmicrim.reconstruction.Annealing;
import org.cosmicrim.reconstruction.Observation;
import org.cosmicrim.spectra.Comparison;
import org.jspecify.annotations.Nullable;

/** Repeats an optimiser's run, with its settings and kind of start, on a small mock whose true field is known. */
record AmplitudeTrial(
        Annealing annealing,
        Gravity gravity,
        int iterations,
        @Nullable StartChoice start,
        long seed) {
    private static final int MODEL_CELL_COUNT = 32;

    /** So that the trial's random fields differ from those that a user drew with the same seed. */
    private static final long SEED_MASK = 0x2545F4914F6CDD1DL;

    /** The mock is the forward model of a Gaussian field, plus the model's noise. */
    List<Comparison.Row> runOnModel(Progress progress) {
        Fourier real = annealing.model().motion().fourier();
        return real.workspace().tidily(() -> {
            Fourier fourier = new Fourier(
                    real.workspace(),
                    new Box(Grid.cube(MODEL_CELL_COUNT), real.box().cellSize()));
            Random random = new Random(seed ^ SEED_MASK);
            Tensor truth =
                    GaussianField.drawByMode(fourier, mode -> annealing.prior().at(mode.k()), random);
            Tensor overdensity = createModel(fourier)
                    .overdensity(truth)
                    .plus(GaussianField.drawByMode(
                            fourier, mode -> annealing.noise().applyAsDouble(mode.k()), random))
                    .evaluate();
            return run(fourier, overdensity, truth, progress);
        });
    }

    /** Returns the shells of the result's comparison with {@code truth}. */
    List<Comparison.Row> run(Fourier fourier, Tensor overdensity, Tensor truth, Progress progress) {
        ForwardModel model = createModel(fourier);
        Motion motion = model.motion();
        Tensor first;
        if (start instanceof StartChoice.Given given) {
            first = imitateEstimate(given.field(), fourier, truth);
        } else {
            Lpt lpt = new Lpt(fourier, motion.growth(), motion.lineOfSight());
            first = StartChoice.createField(
                    start, lpt, model.bias(), Observation.ofVolume(overdensity, lpt.lattice()), seed);
        }
        List<Tensor> path = annealing.with(model).path(first, overdensity, iterations, progress);
        return Comparison.of(fourier, path.get(path.size() - 1), truth).shells();
    }

    /** Particle-mesh gravity is approximated by 2LPT, which keeps the trial short. */
    private ForwardModel createModel(Fourier fourier) {
        Motion real = annealing.model().motion();
        Motion motion = gravity == Gravity.ZELDOVICH
                ? Lpt.zeldovich(fourier, real.growth(), real.lineOfSight())
                : new Lpt(fourier, real.growth(), real.lineOfSight());
        return new ForwardModel(motion, annealing.model().bias());
    }

    /** Returns an estimate of {@code truth} with t_f = r_c, and with the fraction of the prior's power that {@code estimate} has. */
    private Tensor imitateEstimate(Volume estimate, Fourier fourier, Tensor truth) {
        Fourier real = annealing.model().motion().fourier();
        KeptPower kept = new KeptPower(real, real.workspace().column(estimate.values()), annealing.prior(), null);
        ToDoubleFunction<Mode> fraction = mode -> mode.isInside() ? kept.getIsotropicShare(mode.k()) : 0;
        Tensor error = GaussianField.drawByMode(
                fourier,
                mode -> fraction.applyAsDouble(mode)
                        * (1 - fraction.applyAsDouble(mode))
                        * annealing.prior().at(mode.k()),
                new Random(~seed ^ SEED_MASK));
        return fourier.field(fourier.filter(fraction).toSpectrum(truth))
                .plus(error)
                .evaluate();
    }
}
