package org.cosmicrim.compute.nd4j;

/** Small matrix products in SIMD registers. They work in whole vectors, so their arrays need slack at the end. */
interface Matrices extends Simd.Kernels {
    /** {@link Product#rows} is a multiple of this. */
    int ROW_MULTIPLE = 8;

    /**
     * c[r·cRow + n] = Σ a[r·aRow + k·aStep]·b[k·bStep + n] over k below the depth, for n in whole vectors. Where rows of
     * c overlap, each keeps its start.
     */
    record Product(int rows, int vectors, int depth, int aRow, int aStep, int bStep, int cRow, boolean accumulates) {}

    /** Two weighted sums of the same rows, at most eight. */
    final class Mix {
        private final int terms;
        private final int[] sources = new int[8];
        private final float[] weights = new float[16];

        Mix(double[] first, double[] second) {
            int count = 0;
            for (int row = 0; row < first.length; row++) {
                if (Math.abs(first[row]) + Math.abs(second[row]) > 1e-9) {
                    sources[count] = row;
                    weights[2 * count] = (float) first[row];
                    weights[2 * count++ + 1] = (float) second[row];
                }
            }
            terms = count;
        }

        int terms() {
            return terms;
        }

        int source(int term) {
            return sources[term];
        }

        float first(int term) {
            return weights[2 * term];
        }

        float second(int term) {
            return weights[2 * term + 1];
        }
    }

    void multiply(Product product, float[] a, int aAt, float[] b, int bAt, float[] c, int cAt);

    /** Row j starts at start + j·stride. The first sum is stored last. */
    void mix(Mix mix, float[] from, int start, int stride, float[] to, int first, int second, int length);
}
