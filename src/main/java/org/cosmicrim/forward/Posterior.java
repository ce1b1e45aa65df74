package org.cosmicrim.forward;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tape;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;

/** The paper's Eq. 1: Gaussian noise about the forward model, and a Gaussian prior with the linear power. */
public final class Posterior {
    private final ForwardModel model;
    private final Fourier fourier;
    private final Tensor noiseWeight;
    private final Tensor priorWeight;

    /** {@code noise} gives σ²(k) in (Mpc/h)³. */
    public Posterior(ForwardModel model, DoubleUnaryOperator noise, LinearPower prior) {
        this.model = model;
        fourier = model.motion().fourier();
        noiseWeight = inverseVariance(fourier, noise);
        priorWeight = inverseVariance(fourier, prior::at);
    }

    /** The mean has no power of its own, and is held as tightly as the longest wave. */
    private static Tensor inverseVariance(Fourier fourier, DoubleUnaryOperator power) {
        Box box = fourier.box();
        double cellVolume = Math.pow(box.cellSize(), 3);
        return fourier.table(
                mode -> cellVolume / power.applyAsDouble(mode.number() == 0 ? box.fundamental() : mode.k()));
    }

    /** −ln p(data | x) − ln p(x), up to a constant. */
    public Tensor loss(Tensor x, Tensor data) {
        Tensor spectrum = fourier.spectrum(x);
        Tensor residual = fourier.spectrum(
                ForwardModel.overdensity(model.motion(), spectrum, model.bias().weight(x))
                        .minus(data));
        return Sums.all(residual.squared()
                .times(noiseWeight)
                .plus(spectrum.squared().times(priorWeight))
                .times(0.5));
    }

    /** The loss and its derivative with respect to each cell of x. */
    public Tape.Gradient gradient(Tensor x, Tensor data) {
        return Tape.differentiate(List.of(x), () -> loss(x, data));
    }
}
