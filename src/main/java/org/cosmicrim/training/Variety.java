package org.cosmicrim.training;

import com.google.gson.annotations.SerializedName;
import java.util.stream.Stream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.reconstruction.Range;
import org.jspecify.annotations.Nullable;

/**
 * How each update's data are made from a simulation; null where it is taken as it is. {@code numberDensity} keeps the
 * heaviest halos, {@code cellSize} cuts the truth in k, and {@code massScatter} is in dex. With {@code eitherWeighting},
 * some updates ignore the masses.
 */
public record Variety(
        @SerializedName("numberDensity") @Nullable Range numberDensity,
        @SerializedName("cellSize") @Nullable Range cellSize,
        @SerializedName("massScatter") @Nullable Range massScatter,
        @SerializedName("eitherWeighting") boolean eitherWeighting,
        @SerializedName("redshiftSpace") boolean redshiftSpace) {
    public static final Variety NONE = new Variety(null, null, null, false, false);

    public Variety {
        if (Stream.of(numberDensity, cellSize).anyMatch(range -> range != null && range.least() == 0)) {
            throw new BadInputException(
                    "a number density or cell size of 0 cannot be trained for; give a positive one");
        }
    }

    /** Whether the network must be told of each update's conditions. */
    public boolean varies() {
        return eitherWeighting
                || Stream.of(numberDensity, cellSize, massScatter).anyMatch(range -> range != null && range.varies());
    }
}
