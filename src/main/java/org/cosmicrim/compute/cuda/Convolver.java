package org.cosmicrim.compute.cuda;

import org.cosmicrim.compute.Buffer;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Tensor;

/** A way to run {@link Engine#convolve} and {@link Engine#kernelGradient}. */
interface Convolver extends AutoCloseable {
    void convolve(Grid grid, Tensor input, Tensor kernel, boolean transposed, Tensor output);

    void kernelGradient(Grid grid, Tensor input, Tensor outputGradient, Tensor kernelGradient);

    /** Runs work in which a live kernel changes only where {@link #changed} says so. */
    default void whileRecording(Runnable work) {
        work.run();
    }

    default void changed(Buffer buffer) {}

    @Override
    void close();
}
