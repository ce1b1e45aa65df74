package org.cosmicrim.compute.nd4j;

/** A way to run {@link Engine#convolve} and {@link Engine#kernelGradient} on the CPU. */
interface HostConvolutions extends AutoCloseable {
    void convolve(HostLayer layer, float[] input, float[] kernel, float[] output);

    /** Adds to the gradient. */
    void kernelGradient(HostLayer layer, float[] input, float[] outputGradient, float[] gradient);

    @Override
    default void close() {}
}
