package org.cosmicrim.training;

import com.google.gson.annotations.SerializedName;
import org.cosmicrim.BadInputException;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.reconstruction.InputKind;

/**
 * What to train, and for how long. Each of the architecture's stages gets that many {@code updates}, and {@code rate} is
 * Adam's at its peak.
 */
public record Plan(
        @SerializedName("input") InputKind input,
        @SerializedName("weighting") Weighting weighting,
        @SerializedName("architecture") Architecture architecture,
        @SerializedName("variety") Variety variety,
        @SerializedName("updates") int updates,
        @SerializedName("rate") double rate,
        @SerializedName("seed") long seed) {
    public Plan {
        if (updates < 1 || updates > 100_000_000 || !(rate > 0 && rate < 1)) {
            throw new BadInputException("cannot train for " + updates + " updates at rate " + rate
                    + "; give from 1 to 100000000 updates, and a rate between 0 and 1");
        }
        if (variety.varies() && architecture.cell() == Architecture.Kind.PAPER) {
            throw new BadInputException(
                    "the paper's network is not told its conditions; give one density, cell size, scatter and weighting");
        }
    }

    /** The rate at which a cell trains well. */
    public static double usualRate(Architecture.Kind cell) {
        return cell == Architecture.Kind.PAPER ? 1.5e-3 : 4e-3;
    }

    public int totalUpdates() {
        return updates * architecture.stages();
    }

    /** In each stage it rises over the first 3% of the updates, and falls to zero over the last 70%. */
    double rateAt(int update) {
        double done = (double) (update % updates) / updates;
        return rate * Math.min(Math.min(done / 0.03 + 0.01, 1), (1 - done) / 0.7);
    }
}
