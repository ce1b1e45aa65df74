package org.cosmicrim.reconstruction;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.cosmicrim.Words;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.Curve;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.forward.Calibration;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.network.Conditioned;
import org.cosmicrim.network.Parameters;
import org.jspecify.annotations.Nullable;

/**
 * All of a model but its weights: what it was trained for, what was fitted before training, and the command that made
 * it. {@code startFilter} is the Wiener filter of the first estimate, against k·cellSize, so it serves any box. A model
 * with a {@code coverage} serves a range of conditions, and the other parts describe one point of it.
 */
public record ModelCard(
        @SerializedName("architecture") Architecture architecture,
        @SerializedName("conditions") Conditions conditions,
        @SerializedName("clustering") Clustering clustering,
        @SerializedName("calibration") Calibration calibration,
        @SerializedName("startFilter") Curve startFilter,
        @SerializedName("coverage") @Nullable Coverage coverage,
        @SerializedName("command") String command) {
    public ModelCard {
        Stream.of(architecture, conditions, clustering, calibration, startFilter, command)
                .forEach(Objects::requireNonNull);
    }

    /** In redshift space the line of sight must be z. */
    public Machine machine(Lpt lpt, LinearPower prior, Parameters weights) {
        return architecture.cell() == Architecture.Kind.PAPER
                ? new PaperRim(lpt, calibration, prior, weights, architecture)
                : new Rim(lpt, this, weights);
    }

    /** What a network's layers are given when the data have this card's conditions. */
    public Parameters parametersAsOnCard(Workspace workspace, Parameters stored) {
        return coverage == null ? stored : new Conditioned(stored, conditions.features(workspace));
    }

    /** Each way in which the data, by what they state, lie outside the training. */
    public List<String> mismatches(Conditions data) {
        // From noise, the paper's network sees only the overdensity.
        Conditions seen = architecture.start() == Architecture.Start.NOISE ? data.as(conditions.input()) : data;
        return (coverage == null ? conditions : coverage.nearest(seen, conditions)).mismatches(seen);
    }

    public Calibration calibrationFor(Conditions data) {
        return coverage == null ? calibration : coverage.trendsFor(data).calibration(data);
    }

    public Clustering clusteringFor(Conditions data) {
        return coverage == null ? clustering : coverage.trendsFor(data).clustering(data);
    }

    public String trainedFor() {
        return coverage == null
                ? conditions.toString()
                : Words.of(conditions.input()) + " " + coverage
                        + (conditions.redshiftSpace() ? ", in redshift space" : "");
    }
}
