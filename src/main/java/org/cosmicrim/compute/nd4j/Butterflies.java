package org.cosmicrim.compute.nd4j;

/**
 * The start of {@link Packing}'s two loops in SIMD registers, rounded exactly as it rounds. Each does whole vectors of
 * modes, and returns how many modes that was. The band runs up from p in the packed floats and from mode a in the
 * spectrum; its mirror runs down from q and b.
 */
interface Butterflies extends Simd.Kernels {
    int unpack(
            Packing packing,
            int count,
            float[] packed,
            int p,
            int q,
            Packing.Factors factors,
            float weight,
            float[] spectrum,
            int a,
            int b);

    int pack(
            Packing packing,
            int count,
            float[] spectrum,
            int a,
            int b,
            Packing.Factors factors,
            float[] packed,
            int p,
            int q);
}
