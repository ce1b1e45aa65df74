package org.cosmicrim.task;

import org.cosmicrim.BadInputException;
import org.cosmicrim.field.Gravity;
import org.jspecify.annotations.Nullable;

/**
 * The settings of Adam and L-BFGS; null where nothing was chosen. {@code noise} is a power in (Mpc/h)³, and
 * {@code calibrate} corrects the amplitude of the posterior's maximum.
 */
public record OptimiserSettings(
        @Nullable Double b1,
        @Nullable Double b2,
        @Nullable Double noise,
        @Nullable Integer iterations,
        @Nullable Boolean anneal,
        @Nullable Gravity gravity,
        boolean calibrate) {
    public static final OptimiserSettings DEFAULTS = new OptimiserSettings(null, null, null, null, null, null, true);

    public OptimiserSettings {
        if (iterations != null && (iterations < 10 || iterations > 1_000_000)) {
            throw new BadInputException("cannot optimise in " + iterations + " iterations; give from 10 to 1000000");
        }
    }
}
