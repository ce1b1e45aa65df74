package org.cosmicrim.compute.nd4j;

import org.cosmicrim.compute.Pass;

/**
 * {@link Loops#apply} in SIMD registers, rounded exactly as that rounds, but for logarithms and sines. Operands may start
 * anywhere in their arrays, and a short loop costs no more than its length, so nothing need leave the nearest cache.
 */
interface Arithmetic extends Simd.Kernels {
    /** {@code n} is a multiple of the lanes. */
    void apply(Pass.Operation operation, float[] a, int atA, float[] b, int atB, float[] y, int atY, int n);
}
