package org.cosmicrim.reconstruction;

import com.google.gson.annotations.SerializedName;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.jspecify.annotations.Nullable;

/** The numbers from {@code least} to {@code most}, which may be one number. */
public record Range(
        @SerializedName("least") double least,
        @SerializedName("most") double most) {
    public Range {
        if (!(least >= 0 && most >= least && Double.isFinite(most))) {
            throw new BadInputException("the range from " + least + " to " + most
                    + " is not one; give the lower number first, and none negative");
        }
    }

    public static Range of(Collection<Double> values) {
        return new Range(Collections.min(values), Collections.max(values));
    }

    /** From one number, or two with a comma between them. Null for blank text. */
    public static @Nullable Range parse(String text) {
        try {
            List<Double> ends = text.isBlank()
                    ? List.of()
                    : Arrays.stream(text.split(",", 2)).map(Double::valueOf).toList();
            return ends.isEmpty() ? null : new Range(ends.get(0), ends.get(ends.size() - 1));
        } catch (NumberFormatException e) {
            throw new BadInputException(
                    "'" + text + "' is no range; give one number, or two with a comma between them", e);
        }
    }

    public boolean varies() {
        return most > least;
    }

    public double nearest(double value) {
        return Math.max(least, Math.min(most, value));
    }

    /** The point a share of the way along, in the logarithm. */
    public double geometric(double share) {
        return least * Math.pow(most / least, share);
    }

    @Override
    public String toString() {
        return Numbers.brief(least) + (varies() ? " to " + Numbers.brief(most) : "");
    }
}
