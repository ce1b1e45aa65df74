package org.cosmicrim.io;

import org.cosmicrim.Numbers;
import org.jspecify.annotations.Nullable;

/** Recognises a mass column that holds log10 of solar masses, and converts it. */
final class LogMasses {
    /** No halos' masses lie within so narrow a range, but their logarithms do. */
    private static final double MIN_LOG_MASS = 7;

    private static final double MAX_LOG_MASS = 17;

    /** A logarithm up to this, such as 0, -1 or -99, is a placeholder for a missing mass. */
    private static final double MAX_PLACEHOLDER = 1;

    /** The fraction of the other values that must be in the range. */
    private static final double MIN_FRACTION_IN_RANGE = 0.9;

    private LogMasses() {}

    /** Returns true if the values are logarithms of solar masses, apart from placeholders and a few outliers. */
    static boolean areInLogRange(float[] values) {
        int inRangeCount = 0;
        int valueCount = 0;
        for (float value : values) {
            valueCount += value > 0 && value != MAX_PLACEHOLDER ? 1 : 0;
            inRangeCount += value > MIN_LOG_MASS && value < MAX_LOG_MASS ? 1 : 0;
        }
        return inRangeCount > 0 && inRangeCount >= MIN_FRACTION_IN_RANGE * valueCount;
    }

    /**
     * Replaces each logarithm by its mass, or by NaN if it is invalid.
     *
     * @param storedScale the factor that the values were multiplied by when they were read
     * @param massScale the mass unit in Msun/h
     * @return the error message for the first invalid row, or null if there is none
     */
    static @Nullable String exponentiate(HaloColumns halos, double storedScale, double massScale) {
        float[] masses = halos.getMasses();
        double min = areInLogRange(masses) ? MAX_PLACEHOLDER : Double.NEGATIVE_INFINITY;
        String error = null;
        for (int row = 0; row < masses.length; row++) {
            double logarithm = masses[row] / storedScale;
            boolean valid = logarithm > min && logarithm <= MAX_LOG_MASS;
            if (!valid && error == null) {
                error = "the masses are log10, but row " + halos.getRowNumber(row) + " has " + Numbers.brief(logarithm)
                        + "; correct or remove such rows, or weight by number (--weight number)";
            }
            masses[row] = valid ? (float) (Math.pow(10, logarithm) * massScale) : Float.NaN;
        }
        return error;
    }
}
