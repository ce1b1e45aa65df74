package org.cosmicrim.compute.nd4j;

/**
 * One thread's stages of a complex 3D FFT, unscaled: a sheet in 2D, and columns along z. Numbers are interleaved, the
 * real part first.
 */
interface ComplexStages extends AutoCloseable {
    /**
     * A sheet is {@code width} numbers along x, and {@code height} along y. The depth counts the sheets. In a transformed
     * sheet rows are {@code pitch} numbers apart, and what lies between them is undefined.
     */
    record Size(int width, int height, int depth, int pitch) {
        int sheetFloats() {
            return 2 * width * height;
        }

        int transformedFloats() {
            return 2 * pitch * height;
        }

        /** Columns in a run, a multiple of the four that SIMD takes. Longer runs would overflow the cache. */
        int run() {
            return Math.min(128, 4 * Team.pieces(width * height, 4));
        }
    }

    void transformSheet(boolean forward, float[] from, int start, float[] to, int at);

    /** At most a run of neighbouring columns, which start in the first sheet. The two places may be the same. */
    void transformColumns(boolean forward, int count, float[] from, int start, float[] to, int at);

    @Override
    default void close() {}
}
