package org.cosmicrim.spectra;

import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Mode;
import org.jspecify.annotations.Nullable;

/**
 * A field's power in shells below Nyquist: {@code raw} as it is on the grid, and P_l = (2l + 1)·⟨P(k)·L_l(μ)⟩ after the
 * {@code corrections}. All are in (Mpc/h)³.
 */
public record Multipoles(
        Box box,
        Description description,
        Corrections corrections,
        List<Shell> raw,
        List<Double> p0,
        List<Double> p2,
        List<Double> p4) {

    /** P = |δ|²/window − shotNoise for each mode. A null {@code shotNoise} is unknown, and stays in. */
    public record Corrections(Window window, @Nullable Double shotNoise) {}

    /** {@code plain} and {@code best} are one spectrum, unless the second is interlaced. */
    public static Multipoles of(
            Fourier fourier, Description description, Corrections corrections, Tensor plain, Tensor best) {
        Bands shells = Bands.shells(fourier);
        double cellSize = fourier.box().cellSize();
        Tensor deconvolved = best.over(
                        fourier.table(mode -> corrections.window().damping(mode, cellSize)))
                .evaluate();
        double shotNoise = Objects.requireNonNullElse(corrections.shotNoise(), 0.0);
        int axis = axisOf(description).index();
        Function<DoubleUnaryOperator, List<Double>> multipole = ofMuSquared -> {
            ToDoubleFunction<Mode> weight =
                    mode -> mode.k() == 0 ? 0 : ofMuSquared.applyAsDouble(Math.pow(mode.k(axis) / mode.k(), 2));
            List<Shell> sums = shells.crossPower(best, deconvolved.times(fourier.table(weight)));
            double[] meanWeight = shells.mean(weight); // a shell's few directions do not average L_l to 0
            return IntStream.range(0, shells.count())
                    .mapToObj(i -> sums.get(i).power() - shotNoise * meanWeight[i])
                    .toList();
        };
        return new Multipoles(
                fourier.box(),
                description,
                corrections,
                shells.power(plain),
                multipole.apply(m -> 1),
                multipole.apply(m -> 5 * (3 * m - 1) / 2),
                multipole.apply(m -> 9 * (35 * m * m - 30 * m + 3) / 8));
    }

    /** The axis that μ is taken along: the line of sight, or z in real space. */
    public Axis axis() {
        return axisOf(description);
    }

    private static Axis axisOf(Description description) {
        return Objects.requireNonNullElse(description.distortion().lineOfSight(), Axis.Z);
    }
}
