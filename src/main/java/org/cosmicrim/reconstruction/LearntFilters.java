package org.cosmicrim.reconstruction;

import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.network.Parameters;
import org.jspecify.annotations.Nullable;

/** Learnt functions of k·cellSize, given at knots. In redshift space each has a second term, in μ². */
final class LearntFilters {
    private static final int KNOTS = 16;

    /** One filter's parameters. */
    record Knots(Tensor isotropic, @Nullable Tensor along) {}

    private final Tensor coordinates;
    private final @Nullable Tensor cosineSquared;

    LearntFilters(Fourier fourier, @Nullable Axis lineOfSight) {
        double corner = Math.sqrt(3) * fourier.box().nyquist();
        coordinates = fourier.table(mode -> (KNOTS - 1) * Math.sqrt(Math.min(mode.k() / corner, 1)));
        cosineSquared = lineOfSight == null
                ? null
                : fourier.table(mode -> mode.isInside() ? Math.pow(mode.k(lineOfSight.index()) / mode.k(), 2) : 0);
    }

    Knots declare(Parameters from, String name) {
        return new Knots(
                from.offset(name + ".filter", KNOTS, 0),
                cosineSquared == null ? null : from.offset(name + ".along", KNOTS, 0));
    }

    /** In the shape of a spectrum. It starts at 1. */
    Term gain(Knots knots) {
        Term gain = at(knots.isotropic()).plus(1);
        Tensor along = knots.along();
        return along == null || cosineSquared == null
                ? gain
                : gain.plus(at(along).times(cosineSquared));
    }

    private Tensor at(Tensor knots) {
        return Sums.lookUp(knots.reshaped(Shape.column(KNOTS)), coordinates);
    }
}
