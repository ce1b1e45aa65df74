package org.cosmicrim.reconstruction;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The weights and smoothing with which standard reconstruction recovers the most information. The constants were fitted
 * to one training box, from 5e-5 to 1e-3 halos per (Mpc/h)³, in real and redshift space, with and without mass errors.
 */
public final class StandardTuning {
    /** The best standard deviation of ln(weight). A wider range of weights adds more shot noise than bias. */
    private static final double LOG_WEIGHT_SCATTER = 0.4;

    /** Exponents are multiples of 1/8, which takes only square roots. Above 1/2 every sample loses information. */
    private static final int MAX_EIGHTHS = 4;

    private static final int SAMPLED_MASS_COUNT = 2048;

    /** The best squared smoothing radius in (Mpc/h)², painting included, is this plus a multiple of the noise. */
    private static final double NOISELESS_SQUARED_RADIUS = 10;

    private static final double SQUARED_RADIUS_PER_NOISE = 0.0155;

    /** Random velocities add this in redshift space. */
    private static final double REDSHIFT_SPACE_SQUARED_RADIUS = 8;

    /** In Mpc/h. Radii are rounded to it, so that the boxes of a batch share one filter. */
    private static final double RADIUS_STEP = 0.5;

    private static final double MAX_RADIUS = 30;

    private StandardTuning() {}

    /** Returns the exponent of the mass in each halo's weight. */
    public static double chooseMassExponent(float[] masses) {
        int stride = Math.max(1, masses.length / SAMPLED_MASS_COUNT);
        double[] logarithms = IntStream.range(0, masses.length / stride)
                .mapToDouble(i -> Math.log(masses[i * stride]))
                .filter(Double::isFinite)
                .toArray();
        double mean = Arrays.stream(logarithms).average().orElse(0);
        double scatter = Math.sqrt(Arrays.stream(logarithms)
                .map(value -> (value - mean) * (value - mean))
                .average()
                .orElse(0));
        return Math.max(1, Math.min(MAX_EIGHTHS, Math.round(8 * LOG_WEIGHT_SCATTER / scatter))) / 8.0;
    }

    /** Raises each mass to an exponent from {@link #chooseMassExponent}. */
    public static float[] computeWeights(float[] masses, double exponent) {
        float[] weights = new float[masses.length];
        Arrays.fill(weights, 1);
        float[] roots = masses.clone();
        for (double remaining = exponent, power = 0.5; remaining > 0; power /= 2) {
            for (int i = 0; i < roots.length; i++) {
                roots[i] = (float) Math.sqrt(roots[i]);
            }
            if (remaining >= power) {
                remaining -= power;
                for (int i = 0; i < roots.length; i++) {
                    weights[i] *= roots[i];
                }
            }
        }
        return weights;
    }

    /**
     * Returns the Gaussian's radius in Mpc/h.
     *
     * @param noise the shot noise over (bias × D1)², in (Mpc/h)³
     */
    public static double chooseSmoothing(double noise, double cellSize, boolean redshiftSpace, InputKind input) {
        // Painting a catalogue and reading the flow each smooth with a variance of cellSize²/6. A volume's cells
        // move as wholes, which needs a flow that is smooth across them.
        double cellVariance = cellSize * cellSize * (input == InputKind.CATALOGUE ? -1 : 2) / 3;
        double squaredRadius = NOISELESS_SQUARED_RADIUS
                + SQUARED_RADIUS_PER_NOISE * noise
                + (redshiftSpace ? REDSHIFT_SPACE_SQUARED_RADIUS : 0)
                + cellVariance;
        double radius = Math.min(MAX_RADIUS, Math.max(cellSize / 3, Math.sqrt(Math.max(0, squaredRadius))));
        return RADIUS_STEP * Math.max(1, Math.round(radius / RADIUS_STEP));
    }
}
