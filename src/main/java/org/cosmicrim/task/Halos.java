package org.cosmicrim.task;

import java.util.Objects;
import java.util.function.Supplier;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.cosmicrim.Words;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Content;
import org.cosmicrim.field.Dataset;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Tracers;
import org.cosmicrim.field.Volume;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.reconstruction.InputKind;
import org.cosmicrim.reconstruction.Observation;
import org.jspecify.annotations.Nullable;

/**
 * The data to reconstruct from or to paint, with the user's choices settled: the grid, the weighting and the redshift.
 * A volume is held as an overdensity.
 *
 * @param data the rows or voxels that the weighting applies to
 * @param input the data as they were read, which may have more rows
 * @param weightingSpecified whether the user chose the weighting
 */
public record Halos(Dataset data, Box box, Description description, Dataset input, boolean weightingSpecified) {
    /** Each choice may be null, and then comes from the data. {@code grid} counts the cells along x. */
    public static Halos of(
            Dataset data, @Nullable Weighting weighting, @Nullable Integer grid, @Nullable Double redshift) {
        Description stated = data.description().atRedshift(redshift);
        if (data instanceof Catalogue catalogue) {
            Weighting chosen = Objects.requireNonNullElse(weighting, catalogue.defaultWeighting());
            Catalogue rows = catalogue.selectRows(chosen);
            return new Halos(
                    rows,
                    catalogue.extent().divided(grid),
                    stated.ofHalos(chosen, rows.numberDensity()),
                    catalogue,
                    weighting != null);
        }
        Volume volume = (Volume) data;
        if (stated.content() == Content.LINEAR) {
            throw new BadInputException("this is a linear field already; give halos, or a volume painted from them");
        }
        if (stated.content() == Content.RESIDUAL || stated.content() == Content.DISPLACEMENT) {
            throw new BadInputException(
                    "this is a " + Words.of(stated.content()) + "; give halos, or a volume painted from them");
        }
        if (grid != null && grid != volume.box().grid().nx()) {
            throw new BadInputException("the volume's grid is " + volume.box().grid() + ", not " + grid
                    + "; leave out the grid, which is for catalogues");
        }
        if (weighting != null && stated.weighting() != null && weighting != stated.weighting()) {
            throw new BadInputException("the volume was painted with weights by " + Words.of(stated.weighting())
                    + "; paint it again to weight by " + Words.of(weighting));
        }
        boolean told = weighting != null && stated.content() != Content.MODEL;
        Volume overdensity = volume.asOverdensity();
        return new Halos(
                overdensity,
                volume.box(),
                told ? stated.ofHalos(weighting, stated.numberDensity()) : stated,
                overdensity,
                weighting != null);
    }

    InputKind kind() {
        return data instanceof Catalogue ? InputKind.CATALOGUE : InputKind.VOLUME;
    }

    /** Puts the data on the engine. {@code lattice} is asked for only by a volume. */
    Observation observe(Workspace workspace, Supplier<Tensor> lattice) {
        return data instanceof Catalogue catalogue
                ? Observation.ofHalos(
                        Tracers.of(workspace, catalogue, Objects.requireNonNull(description.weighting())), box)
                : Observation.ofVolume(workspace.column(((Volume) data).values()), lattice.get());
    }

    /** For a history line, such as "catalogue by mass at z = 0". */
    String summary() {
        Weighting weighting = description.weighting();
        Axis lineOfSight = description.distortion().lineOfSight();
        return (description.content() == Content.MODEL ? "forward-model " : "") + Words.of(kind())
                + (weighting == null ? "" : " by " + Words.of(weighting)) + " at z = "
                + Numbers.brief(description.redshiftOrZero())
                + (lineOfSight == null ? "" : " in redshift space along " + Words.of(lineOfSight));
    }
}
