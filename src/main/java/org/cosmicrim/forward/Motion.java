package org.cosmicrim.forward;

import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.cosmology.Growth;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Fourier;
import org.jspecify.annotations.Nullable;

/** A model of gravity: where each grid point of a linear field has gone by some redshift. */
public interface Motion {
    /** In Mpc/h, as planes x, y and z, from the spectrum of the linear field at z = 0. */
    Term positions(Tensor linear);

    Fourier fourier();

    Growth growth();

    /** The axis of redshift space, or null in real space. */
    @Nullable
    Axis lineOfSight();
}
