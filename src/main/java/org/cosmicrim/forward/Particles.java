package org.cosmicrim.forward;

import java.util.ArrayList;
import java.util.List;
import org.cosmicrim.compute.Stack;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.field.Axis;
import org.jspecify.annotations.Nullable;

/**
 * Comoving positions and their rates dx/dln a, both in Mpc/h, as planes x, y and z. A rate is also the shift to redshift
 * space. Positions are not wrapped into the box.
 */
public record Particles(Tensor positions, Tensor rates) {
    /** In redshift space along the axis, or in real space if there is none. */
    public Term seenAlong(@Nullable Axis lineOfSight) {
        if (lineOfSight == null) {
            return positions;
        }
        List<Term> planes = new ArrayList<>(positions.planes());
        int along = lineOfSight.index();
        planes.set(along, planes.get(along).plus(rates.planes().get(along)));
        return Stack.planes(planes).evaluate();
    }

    /** The peculiar velocity in km/s of a rate of 1 Mpc/h: a·H. */
    public static double velocityPerRate(Cosmology cosmology, double redshift) {
        return 100 * cosmology.expansionRate(1 / (1 + redshift)) / (1 + redshift);
    }
}
