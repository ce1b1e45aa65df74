package org.cosmicrim.forward;

import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.cosmology.Growth;

/** From a linear field to a halo overdensity: the grid points, moved by gravity, weighted by the bias, and painted. */
public record ForwardModel(Motion motion, Bias bias) {
    /** The overdensity over the linear field on large scales, averaged over directions in redshift space. */
    public double gain() {
        Growth growth = motion.growth();
        return bias.b1() + growth.d1() * (1 + (motion.lineOfSight() == null ? 0 : growth.f1() / 3));
    }

    public Term overdensity(Tensor linear) {
        return overdensity(motion, motion.fourier().spectrum(linear), bias.weight(linear));
    }

    /** From the linear field's spectrum, and the weights that a bias gives it. */
    public static Term overdensity(Motion motion, Tensor spectrum, Term weight) {
        return motion.fourier()
                .box()
                .points(motion.positions(spectrum))
                .paint(weight)
                .minus(1);
    }
}
