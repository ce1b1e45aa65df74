package org.cosmicrim.field;

import com.google.gson.annotations.SerializedName;
import org.cosmicrim.BadInputException;

/** What a forward-model field was made with: its Lagrangian bias, the power of its white noise in (Mpc/h)³, and its gravity. */
public record ModelParameters(
        @SerializedName("b1") double b1,
        @SerializedName("b2") double b2,
        @SerializedName("noise") double noise,
        @SerializedName("gravity") Gravity gravity) {
    /** With 2LPT. */
    public ModelParameters(double b1, double b2, double noise) {
        this(b1, b2, noise, Gravity.LPT2);
    }

    public ModelParameters {
        if (!(noise >= 0 && Double.isFinite(noise))) {
            throw new BadInputException("the noise is " + noise + "; give a power of 0 or more, in (Mpc/h)^3");
        }
    }
}
