package org.cosmicrim.compute.nd4j;

/** The plain loops for a machine with neither the Vector API nor ND4J's native library. */
final class ScalarMatrices implements Matrices {
    /** Products are this many columns wide, or a multiple of it. */
    private static final int LANES = 4;

    @Override
    public int lanes() {
        return LANES;
    }

    /** Columns go in descending order, so that overlapping rows of {@code c} keep their starts. */
    @Override
    public void multiply(Product product, float[] a, int aOffset, float[] b, int bOffset, float[] c, int cOffset) {
        for (int column = (product.vectors() - 1) * LANES; column >= 0; column -= LANES) {
            for (int row = 0; row < product.rows(); row += 2) {
                multiplyTile(
                        product,
                        a,
                        aOffset + row * product.aRow(),
                        b,
                        bOffset + column,
                        c,
                        cOffset + row * product.cRow() + column);
            }
        }
    }

    /** Two rows by four columns, whose sums stay in registers. */
    private static void multiplyTile(
            Product product, float[] a, int aOffset, float[] b, int bOffset, float[] c, int cOffset) {
        float c00 = 0;
        float c01 = 0;
        float c02 = 0;
        float c03 = 0;
        float c10 = 0;
        float c11 = 0;
        float c12 = 0;
        float c13 = 0;
        for (int k = product.depth(), i = aOffset, j = bOffset;
                k > 0;
                k--, i += product.aStep(), j += product.bStep()) {
            float a0 = a[i];
            float a1 = a[i + product.aRow()];
            c00 += a0 * b[j];
            c01 += a0 * b[j + 1];
            c02 += a0 * b[j + 2];
            c03 += a0 * b[j + 3];
            c10 += a1 * b[j];
            c11 += a1 * b[j + 1];
            c12 += a1 * b[j + 2];
            c13 += a1 * b[j + 3];
        }
        storeRow(product.accumulates(), c, cOffset, c00, c01, c02, c03);
        storeRow(product.accumulates(), c, cOffset + product.cRow(), c10, c11, c12, c13);
    }

    private static void storeRow(boolean accumulates, float[] c, int offset, float c0, float c1, float c2, float c3) {
        c[offset] = accumulates ? c[offset] + c0 : c0;
        c[offset + 1] = accumulates ? c[offset + 1] + c1 : c1;
        c[offset + 2] = accumulates ? c[offset + 2] + c2 : c2;
        c[offset + 3] = accumulates ? c[offset + 3] + c3 : c3;
    }

    @Override
    public void mix(Mix mix, float[] from, int start, int stride, float[] to, int first, int second, int length) {
        for (int i = 0; i < length; i++) {
            float firstSum = 0;
            float secondSum = 0;
            for (int term = 0; term < mix.terms(); term++) {
                float value = from[start + mix.source(term) * stride + i];
                firstSum += mix.first(term) * value;
                secondSum += mix.second(term) * value;
            }
            to[second + i] = secondSum;
            to[first + i] = firstSum;
        }
    }
}
