package org.cosmicrim.reconstruction;

import java.util.SplittableRandom;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.GaussianField;
import org.cosmicrim.field.Tracers;
import org.cosmicrim.forward.Bias;
import org.cosmicrim.forward.Lpt;

/** The paper's two first estimates, for its network and for the optimisers. */
public final class Starts {
    private final Lpt lpt;
    private final double bias;
    private final StandardReconstruction standard;

    public Starts(Lpt lpt, Bias bias) {
        this.lpt = lpt;
        this.bias = bias.eulerian(lpt.growth());
        standard = standardFor(lpt);
    }

    static StandardReconstruction standardFor(Lpt lpt) {
        return new StandardReconstruction(
                lpt.fourier(),
                lpt.lattice(),
                StandardReconstruction.DEFAULT_SMOOTHING,
                lpt.lineOfSight(),
                lpt.growth().f1());
    }

    /** Unit white noise. It has a generator of its own kind, so it is never the field that the same seed generates. */
    public static float[] noise(Box box, long seed) {
        return GaussianField.white(box, new SplittableRandom(seed).split());
    }

    /** Standard reconstruction, divided by the bias. */
    public Tensor standard(Observation observation) {
        Fourier fourier = lpt.fourier();
        Tracers tracers = observation.tracers();
        return fourier.workspace().scoped(() -> {
            Tensor undone = standard.undo(
                    fourier.spectrum(observation.overdensity()), Term.of(bias), tracers.positions(), tracers.weights());
            return standard.unbiased(undone, Term.of(bias))
                    .times(1 / lpt.growth().d1())
                    .evaluate();
        });
    }
}
