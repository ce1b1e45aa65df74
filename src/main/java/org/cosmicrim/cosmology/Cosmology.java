package org.cosmicrim.cosmology;

import com.google.gson.annotations.SerializedName;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;

/** Flat ΛCDM without radiation. {@code hubble} is h; {@code spectralIndex} is n_s; σ8 is at z = 0. */
public record Cosmology(
        @SerializedName("omegaMatter") double omegaMatter,
        @SerializedName("omegaBaryon") double omegaBaryon,
        @SerializedName("hubble") double hubble,
        @SerializedName("spectralIndex") double spectralIndex,
        @SerializedName("sigma8") double sigma8) {
    public static final double MIN_SIGMA8 = 0.05;
    public static final double MAX_SIGMA8 = 3;
    public static final Cosmology DEFAULT = new Cosmology(0.3089, 0.0486, 0.6774, 0.9667, 0.8159);

    public Cosmology {
        require("OMEGA_M", omegaMatter, 0.01, 1);
        require("OMEGA_B", omegaBaryon, 0.001, 0.99 * omegaMatter);
        require("HUBBLE (h, not H0)", hubble, 0.2, 2);
        require("N_S", spectralIndex, 0.2, 2);
        require("SIGMA8", sigma8, MIN_SIGMA8, MAX_SIGMA8);
    }

    /** E(a) = H(a)/H0. */
    public double expansionRate(double scaleFactor) {
        return Math.sqrt(omegaMatter / Math.pow(scaleFactor, 3) + 1 - omegaMatter);
    }

    /** Ωm(a), the share of the density that is matter at scale factor a. */
    double matterShare(double scaleFactor) {
        return omegaMatter / (omegaMatter + (1 - omegaMatter) * Math.pow(scaleFactor, 3));
    }

    @Override
    public String toString() {
        return "Omega_m " + omegaMatter + ", Omega_b " + omegaBaryon + ", h " + hubble + ", n_s " + spectralIndex
                + ", sigma8 " + sigma8;
    }

    private static void require(String name, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw new BadInputException(name + " is " + Numbers.brief(value) + "; give a value from "
                    + Numbers.brief(least) + " to " + Numbers.brief(most));
        }
    }
}
