package org.cosmicrim.network;

import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Tensor;

/** Where layers get their parameters, by name. One that is not stored starts uniform within ±bound. */
public interface Parameters {
    /** How many equal runs a kernel's inputs and outputs come in. A wider network lengthens each run. */
    record Runs(int inputs, int outputs) {
        public static final Runs SINGLE = new Runs(1, 1);
    }

    Tensor kernel(String name, Shape shape, Runs runs, double bound);

    /** A bias or a filter, of one row. */
    default Tensor offset(String name, int size, double bound) {
        return kernel(name, new Shape(1, 1, size), Runs.SINGLE, bound);
    }

    /** The parameters of one of several networks in a row, counted from 0. */
    default Parameters ofStage(int stage) {
        return (name, shape, runs, bound) -> kernel(Weights.prefix(stage) + name, shape, runs, bound);
    }
}
