package org.cosmicrim.forward;

import com.google.gson.annotations.SerializedName;
import org.cosmicrim.BadInputException;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.cosmology.Growth;

/** Quadratic Lagrangian bias. b1 and b2 multiply the linear field at z = 0, so they absorb the growth. */
public record Bias(
        @SerializedName("b1") double b1,
        @SerializedName("b2") double b2) {
    public Bias {
        if (!Double.isFinite(b1 + b2)) {
            throw new BadInputException("b1 is " + b1 + " and b2 is " + b2 + "; give finite numbers");
        }
    }

    /** 1 + b1·δ + b2·(δ² − ⟨δ²⟩). */
    public Term weight(Tensor linear) {
        return weight(linear, Term.of(b1), Term.of(b2));
    }

    /** The same for parameters that are on the engine. */
    public static Term weight(Tensor linear, Term b1, Term b2) {
        return linear.times(b1).plus(quadratic(linear).times(b2)).plus(1);
    }

    public static Term quadratic(Tensor linear) {
        return linear.squared().minus(Sums.mean(linear.squared()));
    }

    /** The halo overdensity over the matter's, on large scales. */
    public double eulerian(Growth growth) {
        return 1 + b1 / growth.d1();
    }
}
