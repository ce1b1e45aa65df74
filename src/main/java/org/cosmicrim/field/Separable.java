package org.cosmicrim.field;

/** A function of k that is a product of one factor for each axis, so that an engine can tabulate it by itself. */
public interface Separable {
    Separable ONE = (axis, k) -> 1;

    /** The factor for one component of k, in h/Mpc. */
    double along(int axis, double k);

    static Separable constant(double value) {
        return (axis, k) -> axis == 0 ? value : 1;
    }

    static Separable component(int wanted) {
        return (axis, k) -> axis == wanted ? k : 1;
    }

    /** A Gaussian smoothing of the given radius in Mpc/h. */
    static Separable gaussian(double radius) {
        return (axis, k) -> Math.exp(-0.5 * k * k * radius * radius);
    }

    default Separable times(Separable other) {
        return (axis, k) -> along(axis, k) * other.along(axis, k);
    }

    default double at(Mode mode) {
        return along(0, mode.k(0)) * along(1, mode.k(1)) * along(2, mode.k(2));
    }
}
