package org.cosmicrim.field;

import com.google.gson.annotations.SerializedName;
import java.util.ArrayList;
import java.util.List;
import org.cosmicrim.Installation;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.Growth;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a volume or catalogue; null where nothing says. {@code numberDensity} is in (h/Mpc)³,
 * {@code parameters} belong to a forward-model field, and {@code history} lists the steps that made the data, oldest first.
 */
public record Description(
        @SerializedName("content") @Nullable Content content,
        @SerializedName("redshift") @Nullable Double redshift,
        @SerializedName("cosmology") @Nullable Cosmology cosmology,
        @SerializedName("weighting") @Nullable Weighting weighting,
        @SerializedName("numberDensity") @Nullable Double numberDensity,
        @SerializedName("distortion") Distortion distortion,
        @SerializedName("parameters") @Nullable ModelParameters parameters,
        @SerializedName("history") List<String> history) {
    public static final Description UNKNOWN =
            new Description(null, null, null, null, null, Distortion.NONE, null, List.of());

    public Description {
        history = List.copyOf(history);
        redshift = redshift == null ? null : Growth.checkedRedshift(redshift);
    }

    public double redshiftOrZero() {
        return redshift == null ? 0 : redshift;
    }

    public Cosmology cosmologyOrDefault() {
        return cosmology == null ? Cosmology.DEFAULT : cosmology;
    }

    public Description atRedshift(@Nullable Double chosen) {
        return new Description(
                content,
                chosen == null ? redshift : chosen,
                cosmology,
                weighting,
                numberDensity,
                distortion,
                parameters,
                history);
    }

    public Description atDensity(double newDensity) {
        return new Description(content, redshift, cosmology, weighting, newDensity, distortion, parameters, history);
    }

    public Description distorted(Distortion how) {
        return new Description(content, redshift, cosmology, weighting, numberDensity, how, parameters, history);
    }

    public Description ofHalos(@Nullable Weighting newWeighting, @Nullable Double newDensity) {
        return new Description(Content.HALOS, redshift, cosmology, newWeighting, newDensity, distortion, null, history);
    }

    /** Describes a field that was computed from this one. */
    public Description derived(Content newContent, double newRedshift) {
        return new Description(
                newContent, newRedshift, cosmologyOrDefault(), null, null, Distortion.NONE, null, history);
    }

    /** Describes the forward model of this field. */
    public Description modelled(ModelParameters used, double newRedshift) {
        return new Description(
                Content.MODEL, newRedshift, cosmologyOrDefault(), null, null, Distortion.NONE, used, history);
    }

    /** Adds a line to the history, signed with the product's version. */
    public Description after(String step) {
        List<String> steps = new ArrayList<>(history);
        steps.add("CosmicRIM " + Installation.version() + ": " + step);
        return new Description(
                content, redshiftOrZero(), cosmology, weighting, numberDensity, distortion, parameters, steps);
    }
}
