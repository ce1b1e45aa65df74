package org.cosmicrim.field;

import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import org.cosmicrim.compute.Tensor;

/** Gaussian random fields. The numbers are drawn on the host, so a seed means the same on every engine. */
public final class GaussianField {
    private GaussianField() {}

    /** Independent cells of unit variance. */
    public static float[] white(Box box, RandomGenerator random) {
        float[] values = new float[box.grid().cells()];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) random.nextGaussian();
        }
        return values;
    }

    /** The spectrum of a field with the given smooth power in (Mpc/h)³, and none in the mean or at Nyquist. */
    public static Tensor spectrum(Fourier fourier, DoubleUnaryOperator power, long seed) {
        Box box = fourier.box();
        return fourier.workspace()
                .scoped(() -> fourier.tables()
                        .isotropic(k -> amplitude(box, power.applyAsDouble(k)))
                        .toSpectrum(SeededNoise.column(
                                fourier.workspace(), box.grid().cells(), seed)));
    }

    /** That field. */
    public static Tensor draw(Fourier fourier, DoubleUnaryOperator power, long seed) {
        return fourier.workspace().scoped(() -> fourier.field(spectrum(fourier, power, seed)));
    }

    /** The same for any power, such as one that depends on direction, from a generator that may serve other fields. */
    public static Tensor drawByMode(Fourier fourier, ToDoubleFunction<Mode> power, Random random) {
        Box box = fourier.box();
        float[] white = white(box, random);
        return fourier.workspace()
                .scoped(() -> fourier.field(
                        fourier.filter(mode -> mode.isInside() ? amplitude(box, power.applyAsDouble(mode)) : 0)
                                .toSpectrum(fourier.workspace().column(white))));
    }

    /** White noise has the power of one cell's volume. */
    private static double amplitude(Box box, double power) {
        return Math.sqrt(power / (box.cellSize() * box.cellSize() * box.cellSize()));
    }
}
