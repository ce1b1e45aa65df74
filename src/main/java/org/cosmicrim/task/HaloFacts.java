package org.cosmicrim.task;

import java.util.Objects;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Words;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Dataset;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Distortion;
import org.cosmicrim.field.Volume;
import org.jspecify.annotations.Nullable;

/**
 * What a user says of their halos, beyond the file; null where they say nothing. The positions are already in redshift
 * space along {@code lineOfSight}. {@code density}, in (h/Mpc)³, keeps a catalogue's heaviest halos, and states a
 * volume's.
 */
public record HaloFacts(
        @Nullable Axis lineOfSight,
        @Nullable Double massScatter,
        @Nullable Double density) {
    public HaloFacts {
        if (density != null && !(density > 0 && density < 1e3)) {
            throw new BadInputException(
                    "the number density is " + density + "; give a positive number in (h/Mpc)^3, such as 1e-3");
        }
    }

    public Dataset appliedTo(Dataset data) {
        Description stated = data.description();
        Axis statedAxis = stated.distortion().lineOfSight();
        if (lineOfSight != null && statedAxis != null && lineOfSight != statedAxis) {
            throw new BadInputException("the data are in redshift space along " + Words.of(statedAxis) + ", not "
                    + Words.of(lineOfSight) + "; leave out the axis (--rsd)");
        }
        Description told = stated.distorted(new Distortion(
                lineOfSight == null ? statedAxis : lineOfSight,
                Objects.requireNonNullElse(massScatter, stated.distortion().massScatter())));
        if (data instanceof Catalogue catalogue) {
            return (density == null ? catalogue : catalogue.heaviest(density)).described(told);
        }
        return ((Volume) data).described(density == null ? told : told.atDensity(density));
    }

    /**
     * For a catalogue in real space: moves its halos along the line of sight by their velocities, at the given redshift
     * or else the stated one. The rest is as in {@link #appliedTo}.
     */
    public Catalogue imposedOn(Catalogue catalogue, @Nullable Double redshift) {
        Catalogue dated = catalogue.described(catalogue.description().atRedshift(redshift));
        return (Catalogue) appliedTo(lineOfSight == null ? dated : dated.inRedshiftSpace(lineOfSight));
    }
}
