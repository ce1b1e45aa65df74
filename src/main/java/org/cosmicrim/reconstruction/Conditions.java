package org.cosmicrim.reconstruction;

import com.google.gson.annotations.SerializedName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import org.cosmicrim.Numbers;
import org.cosmicrim.Words;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.Curve;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Extent;
import org.cosmicrim.field.Weighting;
import org.jspecify.annotations.Nullable;

/**
 * What data are, in the terms on which a network depends. {@code cellSize} is in Mpc/h and {@code numberDensity} in
 * (h/Mpc)³; a bare volume may not state that or its weighting. {@code linearPower} is P(k) at a few wavenumbers.
 */
public record Conditions(
        @SerializedName("input") InputKind input,
        @SerializedName("weighting") @Nullable Weighting weighting,
        @SerializedName("cellSize") double cellSize,
        @SerializedName("numberDensity") @Nullable Double numberDensity,
        @SerializedName("redshift") double redshift,
        @SerializedName("redshiftSpace") boolean redshiftSpace,
        @SerializedName("massScatter") double massScatter,
        @SerializedName("cosmology") Cosmology cosmology,
        @SerializedName("linearPower") Curve linearPower) {

    // At these limits of cell size and density, t_f stays within 0.03 of r_c.
    private static final double CELL_TOLERANCE = 0.07;
    private static final double DENSITY_TOLERANCE = 0.10;
    private static final double REDSHIFT_TOLERANCE = 0.05;
    private static final double SCATTER_TOLERANCE = 0.05;
    private static final double OMEGA_TOLERANCE = 0.10;
    private static final double POWER_TOLERANCE = 0.12;
    private static final List<Double> WAVENUMBERS = List.of(0.03, 0.06, 0.1, 0.2, 0.4);

    public Conditions {
        Objects.requireNonNull(input);
        Objects.requireNonNull(cosmology);
        Objects.requireNonNull(linearPower);
    }

    public static Conditions of(InputKind input, Box box, Description halos, LinearPower power) {
        Curve sampled =
                new Curve(WAVENUMBERS, WAVENUMBERS.stream().map(power::at).toList());
        return new Conditions(
                input,
                halos.weighting(),
                box.cellSize(),
                halos.numberDensity(),
                halos.redshiftOrZero(),
                halos.distortion().lineOfSight() != null,
                halos.weighting() == Weighting.NUMBER ? 0 : halos.distortion().massScatter(),
                halos.cosmologyOrDefault(),
                sampled);
    }

    public Conditions as(InputKind kind) {
        return new Conditions(
                kind, weighting, cellSize, numberDensity, redshift, redshiftSpace, massScatter, cosmology, linearPower);
    }

    public Conditions ofHalos(Weighting newWeighting, double newDensity) {
        return new Conditions(
                input,
                newWeighting,
                cellSize,
                newDensity,
                redshift,
                redshiftSpace,
                newWeighting == Weighting.NUMBER ? 0 : massScatter,
                cosmology,
                linearPower);
    }

    Tensor features(Workspace workspace) {
        float[] values = features();
        return workspace.upload(new Shape(1, 1, values.length), values);
    }

    /** What a network is told: the density, redshift, cell size, scatter and weighting, all 0 for the paper's halos. */
    float[] features() {
        return new float[] {
            (float) Math.log10(Objects.requireNonNull(numberDensity) / 1e-3),
            (float) redshift,
            (float) (2 * Math.log(cellSize / Extent.DEFAULT_CELL)),
            (float) Math.pow(massScatter / 0.3, 2),
            weighting == Weighting.NUMBER ? 1 : 0
        };
    }

    /** Each way in which the data lie outside these conditions. */
    public List<String> mismatches(Conditions data) {
        List<String> found = new ArrayList<>();
        if (data.input != input) {
            found.add("it is a " + Words.of(data.input) + " and the model takes a " + Words.of(input));
        }
        if (data.weighting != null && weighting != null && data.weighting != weighting) {
            found.add("it is weighted by " + Words.of(data.weighting) + " and the model by " + Words.of(weighting));
        }
        if (Math.abs(data.redshift - redshift) > REDSHIFT_TOLERANCE) {
            found.add(differs("redshift", data.redshift, redshift, ""));
        }
        if (data.redshiftSpace != redshiftSpace) {
            found.add("it is in " + space(data.redshiftSpace) + " and the model is for " + space(redshiftSpace));
        }
        if (data.weighting == weighting && Math.abs(data.massScatter - massScatter) > SCATTER_TOLERANCE + 1e-9) {
            found.add(differs("mass scatter", data.massScatter, massScatter, " dex"));
        }
        compare(found, "cell size", data.cellSize, cellSize, CELL_TOLERANCE, " Mpc/h");
        if (data.numberDensity != null && numberDensity != null) {
            compare(found, "number density", data.numberDensity, numberDensity, DENSITY_TOLERANCE, " (h/Mpc)^3");
        }
        compare(found, "Omega_m", data.cosmology.omegaMatter(), cosmology.omegaMatter(), OMEGA_TOLERANCE, "");
        DoubleUnaryOperator theirs = data.linearPower.function();
        DoubleUnaryOperator ours = linearPower.function();
        double worst = Collections.max(
                linearPower.x(),
                Comparator.comparingDouble(k -> Math.abs(theirs.applyAsDouble(k) / ours.applyAsDouble(k) - 1)));
        compare(
                found,
                "linear power at k = " + worst,
                theirs.applyAsDouble(worst),
                ours.applyAsDouble(worst),
                POWER_TOLERANCE,
                " (Mpc/h)^3");
        return found;
    }

    private static String space(boolean redshiftSpace) {
        return redshiftSpace ? "redshift space" : "real space";
    }

    private static void compare(
            List<String> found, String name, double data, double model, double tolerance, String unit) {
        if (!(Math.abs(data / model - 1) <= tolerance + 1e-9)) {
            found.add(differs(name, data, model, unit));
        }
    }

    private static String differs(String name, double data, double model, String unit) {
        return "its " + name + " is " + Numbers.brief(data) + unit + " and the model was trained for "
                + Numbers.brief(model);
    }

    @Override
    public String toString() {
        return Words.of(input) + (weighting == null ? "" : " by " + Words.of(weighting)) + ", cells of "
                + Numbers.brief(cellSize) + " Mpc/h"
                + (numberDensity == null ? "" : ", " + Numbers.brief(numberDensity) + " halos per (Mpc/h)^3") + ", z = "
                + Numbers.brief(redshift)
                + (massScatter > 0 ? ", mass scatter " + Numbers.brief(massScatter) + " dex" : "")
                + (redshiftSpace ? ", in redshift space" : "");
    }
}
