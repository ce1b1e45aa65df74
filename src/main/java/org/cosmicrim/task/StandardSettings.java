package org.cosmicrim.task;

import java.util.Objects;
import org.cosmicrim.BadInputException;
import org.cosmicrim.reconstruction.Convention;
import org.cosmicrim.reconstruction.StandardReconstruction;
import org.jspecify.annotations.Nullable;

/**
 * The settings of standard reconstruction; null where nothing was chosen. {@code bias} is the ratio of the halos'
 * overdensity to the matter's, and is otherwise measured from their power. {@code smoothing} is in Mpc/h.
 * If {@code tuned}, a smoothing and a weighting that are not specified are chosen from the data.
 */
public record StandardSettings(
        @Nullable Double bias,
        @Nullable Double smoothing,
        @Nullable Convention convention,
        boolean tuned) {
    public static final StandardSettings DEFAULTS = new StandardSettings(null, null);

    public StandardSettings {
        if (smoothing != null && !(smoothing > 0 && smoothing < 1000)) {
            throw new BadInputException(
                    "the smoothing is " + smoothing + "; give a positive radius in Mpc/h, such as 10");
        }
        if (bias != null && !(bias > 0 && bias < 1000)) {
            throw new BadInputException("the bias is " + bias + "; give a positive number, such as 2");
        }
    }

    public StandardSettings(@Nullable Double bias, @Nullable Double smoothing) {
        this(bias, smoothing, null);
    }

    public StandardSettings(@Nullable Double bias, @Nullable Double smoothing, @Nullable Convention convention) {
        this(bias, smoothing, convention, true);
    }

    StandardSettings withoutTuning() {
        return new StandardSettings(
                bias,
                Objects.requireNonNullElse(smoothing, StandardReconstruction.DEFAULT_SMOOTHING),
                convention,
                false);
    }

    Convention conventionOrDefault() {
        return Objects.requireNonNullElse(convention, Convention.RECSYM);
    }
}
