package org.cosmicrim.field;

import com.google.gson.annotations.SerializedName;
import java.util.Random;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * How observed halos differ from the simulated ones: their positions are in redshift space along {@code lineOfSight},
 * unless that is null, and their masses have a log-normal error of {@code massScatter} dex.
 */
public record Distortion(
        @SerializedName("lineOfSight") @Nullable Axis lineOfSight,
        @SerializedName("massScatter") double massScatter) {
    public static final Distortion NONE = new Distortion(null, 0);

    public Distortion {
        if (!(massScatter >= 0 && massScatter <= 2)) {
            throw new BadInputException(
                    "the mass scatter is " + Numbers.brief(massScatter) + "; give a value from 0 to 2 dex");
        }
    }

    /** The masses, each with an error of this size. */
    public float[] scattered(float[] masses, Random random) {
        float[] noisy = masses.clone();
        for (int i = 0; massScatter > 0 && i < noisy.length; i++) {
            noisy[i] *= (float) Math.pow(10, massScatter * random.nextGaussian());
        }
        return noisy;
    }
}
