package org.cosmicrim.reconstruction;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.cosmicrim.BadInputException;
import org.cosmicrim.compute.Stack;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.spectra.Bands;

/**
 * The large-scale bias of tracers, from their own power: P = W²·(⟨(A + g·μ²)²⟩·P_linear + N) below k = 0.2 h/Mpc, where W
 * is the painting window, A = bias·D1, g = f·D1 in redshift space and otherwise 0, and the constant N takes up shot noise
 * and the halos' own size. The fit runs on the engine, so that work which follows it need not wait for the host.
 */
public final class BiasFit {
    private static final double FIT_LIMIT = 0.2;
    private static final int FEWEST_SHELLS = 3;
    private static final int ROUNDS = 4;

    /** In (Mpc/h)³. It keeps N near 1 in single precision. */
    private static final double NOISE_UNIT = 1e4;

    /** Keeps the arithmetic finite for data that {@link Estimate#checkedAmplitude} goes on to refuse. */
    private static final double FLOOR = 1e-7;

    /** {@code values} holds A, and the fitted A² in standard deviations. */
    public record Estimate(Tensor values) {
        public Term amplitude() {
            return values.planes().get(0);
        }

        /** A, on the host. */
        public double checkedAmplitude() {
            float[] fitted = values.toArray();
            if (!(fitted[1] > 2)) {
                throw new BadInputException("the data show too little large-scale clustering to measure their bias;"
                        + " check the box size, or give the bias (--bias)");
            }
            return fitted[0];
        }
    }

    private final Bands shells;
    private final double velocityAmplitude;
    private final Tensor toRatio;
    private final Tensor noiseRatio;
    private final Tensor independentModes;

    /** In real space. */
    public BiasFit(Fourier fourier, LinearPower linear) {
        this(fourier, linear, 0);
    }

    /** {@code velocityAmplitude} is g. */
    public BiasFit(Fourier fourier, LinearPower linear, double velocityAmplitude) {
        this.velocityAmplitude = velocityAmplitude;
        shells = Bands.shellsBelow(
                fourier, Math.min(FIT_LIMIT, 0.75 * fourier.box().nyquist()));
        double[] signal = shells.mean(mode -> Math.pow(mode.paintingWindow(), 2) * linear.at(mode.k()));
        double[] noise = shells.mean(mode -> Math.pow(mode.paintingWindow(), 2));
        double cellVolume = Math.pow(fourier.box().cellSize(), 3);
        toRatio = byShell(fourier, i -> cellVolume / shells.modes(i) / signal[i]);
        noiseRatio = byShell(fourier, i -> NOISE_UNIT * noise[i] / signal[i]);
        independentModes = byShell(fourier, i -> shells.modes(i) / 2.0);
    }

    /** In the shape of {@link Bands#sums}, with 0 for the modes left out. */
    private Tensor byShell(Fourier fourier, IntToDoubleFunction value) {
        float[] values = new float[shells.count() + 1];
        for (int i = 0; i < shells.count(); i++) {
            values[i] = shells.modes(i) == 0 ? 0 : (float) value.applyAsDouble(i);
        }
        return fourier.workspace().column(values);
    }

    /** A. */
    public double amplitude(Tensor spectrum) {
        return spectrum.workspace().tidily(() -> estimate(spectrum).checkedAmplitude());
    }

    /**
     * Fits a straight line to P against N, both over W²·P_linear. It is reweighted, because a shell's variance is the
     * square of its expected power.
     */
    public Estimate estimate(Tensor spectrum) {
        if (shells.count() < FEWEST_SHELLS) {
            throw new BadInputException(
                    "the box has too few long waves to measure the halos' bias; give the bias (--bias)");
        }
        Term x = noiseRatio;
        Term y = shells.sums(spectrum.squared()).times(toRatio);
        Term intercept = Term.of(1);
        Term slope = Term.of(0);
        Term variance = Term.of(0);
        for (int round = 0; round < ROUNDS; round++) {
            Term expected = intercept.atLeast(FLOOR).plus(slope.atLeast(0).times(x));
            Term w = independentModes.over(expected.squared());
            Term wx = w.times(x);
            List<Term> sums = Sums.rows(Stack.planes(List.of(w, wx, wx.times(x), w.times(y), wx.times(y)))
                            .evaluate())
                    .planes();
            Term meanX = sums.get(1).over(sums.get(0));
            Term spread = sums.get(2).minus(meanX.times(sums.get(1)));
            slope = sums.get(4).minus(meanX.times(sums.get(3))).over(spread);
            intercept = sums.get(3).over(sums.get(0)).minus(slope.times(meanX));
            variance = sums.get(2).over(sums.get(0)).over(spread);
        }
        // ⟨(A + g·μ²)²⟩ = (A + g/3)² + 4g²/45, which is g²/5 for tracers with no bias at all.
        double g = velocityAmplitude;
        Term amplitude = intercept.minus(4 * g * g / 45).atLeast(0).sqrt().minus(g / 3);
        Term significance = intercept.minus(g * g / 5).over(variance.sqrt());
        return new Estimate(
                Stack.planes(List.of(amplitude.atLeast(FLOOR), significance)).evaluate());
    }
}
