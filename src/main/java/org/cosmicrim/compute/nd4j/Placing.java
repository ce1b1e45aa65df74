package org.cosmicrim.compute.nd4j;

/** {@link Clouds.Axis#place} in SIMD registers, rounded exactly as that rounds. */
interface Placing extends Simd.Kernels {
    /** Does whole vectors of points, and stops short of any that is millions of cells away. Returns how many it did. */
    int place(float[] positions, int start, int count, float scale, int side, int stride, Clouds.Axis into);
}
