package org.cosmicrim.forward;

import com.google.gson.annotations.SerializedName;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.cosmicrim.compute.Multipliers;
import org.cosmicrim.compute.Points;
import org.cosmicrim.compute.Stack;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.cosmology.Curve;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.spectra.Bands;
import org.cosmicrim.spectra.Shell;

/** The forward model's bias, and the power σ²(k) of what it misses, in (Mpc/h)³ against k·cellSize. */
public record Calibration(
        @SerializedName("bias") Bias bias,
        @SerializedName("noise") Curve noise) {
    /** The bias is fitted below this wavenumber, in h/Mpc. */
    private static final double FIT_LIMIT = 0.3;

    /** A true linear field and the halo overdensity that grew from it. */
    public record Pair(Tensor linear, Tensor halos) {}

    public Calibration {
        Objects.requireNonNull(bias);
        Objects.requireNonNull(noise);
    }

    /** Fits to pairs that are made one at a time, so that only one is in memory. */
    public static Calibration fit(Motion motion, List<Supplier<Pair>> pairs) {
        ForwardModel model = new ForwardModel(motion, fitBias(motion, pairs));
        Fourier fourier = motion.fourier();
        Bands shells = Bands.allShells(fourier);
        List<List<Shell>> residuals = pairs.stream()
                .map(make -> fourier.workspace().tidily(() -> {
                    Pair pair = make.get();
                    return shells.power(
                            fourier.spectrum(model.overdensity(pair.linear()).minus(pair.halos())));
                }))
                .toList();
        return new Calibration(model.bias(), Shell.meanCurve(residuals, fourier.box()));
    }

    /** Least squares: the model is linear in b1 and b2, so two normal equations give them. */
    private static Bias fitBias(Motion motion, List<Supplier<Pair>> pairs) {
        Fourier fourier = motion.fourier();
        double[] sums = new double[5];
        for (Supplier<Pair> make : pairs) {
            float[] products = fourier.workspace().tidily(() -> {
                Pair pair = make.get();
                Tensor x = pair.linear();
                Multipliers low = fourier.filter(mode -> mode.k() > 0 && mode.k() < FIT_LIMIT ? 1 : 0);
                Points moved = fourier.box().points(motion.positions(fourier.spectrum(x)));
                Tensor first = low.toSpectrum(moved.paint(x));
                Tensor second = low.toSpectrum(moved.paint(Bias.quadratic(x)));
                Tensor target = low.toSpectrum(
                        pair.halos().minus(moved.paint(fourier.workspace().filled(x.shape(), 1))));
                return Stack.planes(Stream.of(
                                        first.squared(),
                                        first.times(second),
                                        second.squared(),
                                        first.times(target),
                                        second.times(target))
                                .<Term>map(Sums::all)
                                .toList())
                        .evaluate()
                        .toArray();
            });
            Arrays.setAll(sums, i -> sums[i] + products[i]);
        }
        double determinant = sums[0] * sums[2] - sums[1] * sums[1];
        return new Bias(
                (sums[2] * sums[3] - sums[1] * sums[4]) / determinant,
                (sums[0] * sums[4] - sums[1] * sums[3]) / determinant);
    }

    /** σ²(k) for a box, with k in h/Mpc. */
    public DoubleUnaryOperator noisePower(Box box) {
        return noise.function().compose(k -> k * box.cellSize());
    }
}
