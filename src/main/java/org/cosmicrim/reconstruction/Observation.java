package org.cosmicrim.reconstruction;

import org.cosmicrim.compute.Tensor;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Tracers;

/** The data on an engine: the overdensity on the output's grid, and the tracers behind it. */
public record Observation(Tracers tracers, Tensor overdensity) {
    public static Observation ofHalos(Tracers halos, Box box) {
        return new Observation(halos, halos.overdensity(box));
    }

    public static Observation ofVolume(Tensor overdensity, Tensor lattice) {
        return new Observation(Tracers.ofCells(lattice, overdensity), overdensity);
    }
}
