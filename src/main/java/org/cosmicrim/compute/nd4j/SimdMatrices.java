package org.cosmicrim.compute.nd4j;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * Vectors stay in registers only if each has a name of its own and passes
 * through no helper method, so the tiles are spelt out.
 */
final class SimdMatrices implements Matrices {
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final int LANES = FLOATS.length();

    /** AVX-512 has 32 registers, and so room for 16 sums. */
    private static final int MOST_VECTORS = LANES == 16 ? 4 : 2;

    @Override
    public int lanes() {
        return LANES;
    }

    @Override
    public void multiply(Product p, float[] a, int aAt, float[] b, int bAt, float[] c, int cAt) {
        for (int left = p.vectors(); left > 0; ) {
            int vectors = Math.min(Integer.highestOneBit(left), MOST_VECTORS);
            left -= vectors;
            int column = left * LANES;
            for (int row = 0; row < p.rows(); row += vectors == 1 ? 8 : 4) {
                int from = aAt + row * p.aRow();
                int to = cAt + row * p.cRow() + column;
                switch (vectors) {
                    case 1 -> eightByOne(p, a, from, b, bAt + column, c, to);
                    case 2 -> fourByTwo(p, a, from, b, bAt + column, c, to);
                    default -> fourByFour(p, a, from, b, bAt + column, c, to);
                }
            }
        }
    }

    private static void eightByOne(Product p, float[] a, int aAt, float[] b, int bAt, float[] c, int cAt) {
        int aRow = p.aRow();
        int aStep = p.aStep();
        int bStep = p.bStep();
        int cRow = p.cRow();
        FloatVector c00 = FloatVector.zero(FLOATS);
        FloatVector c10 = FloatVector.zero(FLOATS);
        FloatVector c20 = FloatVector.zero(FLOATS);
        FloatVector c30 = FloatVector.zero(FLOATS);
        FloatVector c40 = FloatVector.zero(FLOATS);
        FloatVector c50 = FloatVector.zero(FLOATS);
        FloatVector c60 = FloatVector.zero(FLOATS);
        FloatVector c70 = FloatVector.zero(FLOATS);
        for (int k = p.depth(), i = aAt, j = bAt; k > 0; k--, i += aStep, j += bStep) {
            FloatVector b0 = fromArray(FLOATS, b, j);
            c00 = b0.fma(broadcast(FLOATS, a[i]), c00);
            c10 = b0.fma(broadcast(FLOATS, a[i + aRow]), c10);
            c20 = b0.fma(broadcast(FLOATS, a[i + 2 * aRow]), c20);
            c30 = b0.fma(broadcast(FLOATS, a[i + 3 * aRow]), c30);
            c40 = b0.fma(broadcast(FLOATS, a[i + 4 * aRow]), c40);
            c50 = b0.fma(broadcast(FLOATS, a[i + 5 * aRow]), c50);
            c60 = b0.fma(broadcast(FLOATS, a[i + 6 * aRow]), c60);
            c70 = b0.fma(broadcast(FLOATS, a[i + 7 * aRow]), c70);
        }
        if (p.accumulates()) {
            c00 = c00.add(fromArray(FLOATS, c, cAt));
            c10 = c10.add(fromArray(FLOATS, c, cAt + cRow));
            c20 = c20.add(fromArray(FLOATS, c, cAt + 2 * cRow));
            c30 = c30.add(fromArray(FLOATS, c, cAt + 3 * cRow));
            c40 = c40.add(fromArray(FLOATS, c, cAt + 4 * cRow));
            c50 = c50.add(fromArray(FLOATS, c, cAt + 5 * cRow));
            c60 = c60.add(fromArray(FLOATS, c, cAt + 6 * cRow));
            c70 = c70.add(fromArray(FLOATS, c, cAt + 7 * cRow));
        }
        c00.intoArray(c, cAt);
        c10.intoArray(c, cAt + cRow);
        c20.intoArray(c, cAt + 2 * cRow);
        c30.intoArray(c, cAt + 3 * cRow);
        c40.intoArray(c, cAt + 4 * cRow);
        c50.intoArray(c, cAt + 5 * cRow);
        c60.intoArray(c, cAt + 6 * cRow);
        c70.intoArray(c, cAt + 7 * cRow);
    }

    private static void fourByTwo(Product p, float[] a, int aAt, float[] b, int bAt, float[] c, int cAt) {
        int aRow = p.aRow();
        int aStep = p.aStep();
        int bStep = p.bStep();
        int cRow = p.cRow();
        FloatVector c00 = FloatVector.zero(FLOATS);
        FloatVector c01 = FloatVector.zero(FLOATS);
        FloatVector c10 = FloatVector.zero(FLOATS);
        FloatVector c11 = FloatVector.zero(FLOATS);
        FloatVector c20 = FloatVector.zero(FLOATS);
        FloatVector c21 = FloatVector.zero(FLOATS);
        FloatVector c30 = FloatVector.zero(FLOATS);
        FloatVector c31 = FloatVector.zero(FLOATS);
        for (int k = p.depth(), i = aAt, j = bAt; k > 0; k--, i += aStep, j += bStep) {
            FloatVector b0 = fromArray(FLOATS, b, j);
            FloatVector b1 = fromArray(FLOATS, b, j + LANES);
            FloatVector a0 = broadcast(FLOATS, a[i]);
            c00 = b0.fma(a0, c00);
            c01 = b1.fma(a0, c01);
            FloatVector a1 = broadcast(FLOATS, a[i + aRow]);
            c10 = b0.fma(a1, c10);
            c11 = b1.fma(a1, c11);
            FloatVector a2 = broadcast(FLOATS, a[i + 2 * aRow]);
            c20 = b0.fma(a2, c20);
            c21 = b1.fma(a2, c21);
            FloatVector a3 = broadcast(FLOATS, a[i + 3 * aRow]);
            c30 = b0.fma(a3, c30);
            c31 = b1.fma(a3, c31);
        }
        if (p.accumulates()) {
            c00 = c00.add(fromArray(FLOATS, c, cAt));
            c01 = c01.add(fromArray(FLOATS, c, cAt + LANES));
            c10 = c10.add(fromArray(FLOATS, c, cAt + cRow));
            c11 = c11.add(fromArray(FLOATS, c, cAt + cRow + LANES));
            c20 = c20.add(fromArray(FLOATS, c, cAt + 2 * cRow));
            c21 = c21.add(fromArray(FLOATS, c, cAt + 2 * cRow + LANES));
            c30 = c30.add(fromArray(FLOATS, c, cAt + 3 * cRow));
            c31 = c31.add(fromArray(FLOATS, c, cAt + 3 * cRow + LANES));
        }
        c00.intoArray(c, cAt);
        c01.intoArray(c, cAt + LANES);
        c10.intoArray(c, cAt + cRow);
        c11.intoArray(c, cAt + cRow + LANES);
        c20.intoArray(c, cAt + 2 * cRow);
        c21.intoArray(c, cAt + 2 * cRow + LANES);
        c30.intoArray(c, cAt + 3 * cRow);
        c31.intoArray(c, cAt + 3 * cRow + LANES);
    }

    private static void fourByFour(Product p, float[] a, int aAt, float[] b, int bAt, float[] c, int cAt) {
        int aRow = p.aRow();
        int aStep = p.aStep();
        int bStep = p.bStep();
        int cRow = p.cRow();
        FloatVector c00 = FloatVector.zero(FLOATS);
        FloatVector c01 = FloatVector.zero(FLOATS);
        FloatVector c02 = FloatVector.zero(FLOATS);
        FloatVector c03 = FloatVector.zero(FLOATS);
        FloatVector c10 = FloatVector.zero(FLOATS);
        FloatVector c11 = FloatVector.zero(FLOATS);
        FloatVector c12 = FloatVector.zero(FLOATS);
        FloatVector c13 = FloatVector.zero(FLOATS);
        FloatVector c20 = FloatVector.zero(FLOATS);
        FloatVector c21 = FloatVector.zero(FLOATS);
        FloatVector c22 = FloatVector.zero(FLOATS);
        FloatVector c23 = FloatVector.zero(FLOATS);
        FloatVector c30 = FloatVector.zero(FLOATS);
        FloatVector c31 = FloatVector.zero(FLOATS);
        FloatVector c32 = FloatVector.zero(FLOATS);
        FloatVector c33 = FloatVector.zero(FLOATS);
        for (int k = p.depth(), i = aAt, j = bAt; k > 0; k--, i += aStep, j += bStep) {
            FloatVector b0 = fromArray(FLOATS, b, j);
            FloatVector b1 = fromArray(FLOATS, b, j + LANES);
            FloatVector b2 = fromArray(FLOATS, b, j + 2 * LANES);
            FloatVector b3 = fromArray(FLOATS, b, j + 3 * LANES);
            FloatVector a0 = broadcast(FLOATS, a[i]);
            c00 = b0.fma(a0, c00);
            c01 = b1.fma(a0, c01);
            c02 = b2.fma(a0, c02);
            c03 = b3.fma(a0, c03);
            FloatVector a1 = broadcast(FLOATS, a[i + aRow]);
            c10 = b0.fma(a1, c10);
            c11 = b1.fma(a1, c11);
            c12 = b2.fma(a1, c12);
            c13 = b3.fma(a1, c13);
            FloatVector a2 = broadcast(FLOATS, a[i + 2 * aRow]);
            c20 = b0.fma(a2, c20);
            c21 = b1.fma(a2, c21);
            c22 = b2.fma(a2, c22);
            c23 = b3.fma(a2, c23);
            FloatVector a3 = broadcast(FLOATS, a[i + 3 * aRow]);
            c30 = b0.fma(a3, c30);
            c31 = b1.fma(a3, c31);
            c32 = b2.fma(a3, c32);
            c33 = b3.fma(a3, c33);
        }
        if (p.accumulates()) {
            c00 = c00.add(fromArray(FLOATS, c, cAt));
            c01 = c01.add(fromArray(FLOATS, c, cAt + LANES));
            c02 = c02.add(fromArray(FLOATS, c, cAt + 2 * LANES));
            c03 = c03.add(fromArray(FLOATS, c, cAt + 3 * LANES));
            c10 = c10.add(fromArray(FLOATS, c, cAt + cRow));
            c11 = c11.add(fromArray(FLOATS, c, cAt + cRow + LANES));
            c12 = c12.add(fromArray(FLOATS, c, cAt + cRow + 2 * LANES));
            c13 = c13.add(fromArray(FLOATS, c, cAt + cRow + 3 * LANES));
            c20 = c20.add(fromArray(FLOATS, c, cAt + 2 * cRow));
            c21 = c21.add(fromArray(FLOATS, c, cAt + 2 * cRow + LANES));
            c22 = c22.add(fromArray(FLOATS, c, cAt + 2 * cRow + 2 * LANES));
            c23 = c23.add(fromArray(FLOATS, c, cAt + 2 * cRow + 3 * LANES));
            c30 = c30.add(fromArray(FLOATS, c, cAt + 3 * cRow));
            c31 = c31.add(fromArray(FLOATS, c, cAt + 3 * cRow + LANES));
            c32 = c32.add(fromArray(FLOATS, c, cAt + 3 * cRow + 2 * LANES));
            c33 = c33.add(fromArray(FLOATS, c, cAt + 3 * cRow + 3 * LANES));
        }
        c00.intoArray(c, cAt);
        c01.intoArray(c, cAt + LANES);
        c02.intoArray(c, cAt + 2 * LANES);
        c03.intoArray(c, cAt + 3 * LANES);
        c10.intoArray(c, cAt + cRow);
        c11.intoArray(c, cAt + cRow + LANES);
        c12.intoArray(c, cAt + cRow + 2 * LANES);
        c13.intoArray(c, cAt + cRow + 3 * LANES);
        c20.intoArray(c, cAt + 2 * cRow);
        c21.intoArray(c, cAt + 2 * cRow + LANES);
        c22.intoArray(c, cAt + 2 * cRow + 2 * LANES);
        c23.intoArray(c, cAt + 2 * cRow + 3 * LANES);
        c30.intoArray(c, cAt + 3 * cRow);
        c31.intoArray(c, cAt + 3 * cRow + LANES);
        c32.intoArray(c, cAt + 3 * cRow + 2 * LANES);
        c33.intoArray(c, cAt + 3 * cRow + 3 * LANES);
    }

    @Override
    public void mix(Mix m, float[] from, int start, int stride, float[] to, int first, int second, int length) {
        int terms = m.terms();
        int at0 = start + m.source(0) * stride;
        int at1 = start + m.source(1) * stride;
        int at2 = start + m.source(2) * stride;
        int at3 = start + m.source(3) * stride;
        int at4 = start + m.source(4) * stride;
        int at5 = start + m.source(5) * stride;
        int at6 = start + m.source(6) * stride;
        int at7 = start + m.source(7) * stride;
        FloatVector p0 = broadcast(FLOATS, m.first(0));
        FloatVector p1 = broadcast(FLOATS, m.first(1));
        FloatVector p2 = broadcast(FLOATS, m.first(2));
        FloatVector p3 = broadcast(FLOATS, m.first(3));
        FloatVector p4 = broadcast(FLOATS, m.first(4));
        FloatVector p5 = broadcast(FLOATS, m.first(5));
        FloatVector p6 = broadcast(FLOATS, m.first(6));
        FloatVector p7 = broadcast(FLOATS, m.first(7));
        FloatVector q0 = broadcast(FLOATS, m.second(0));
        FloatVector q1 = broadcast(FLOATS, m.second(1));
        FloatVector q2 = broadcast(FLOATS, m.second(2));
        FloatVector q3 = broadcast(FLOATS, m.second(3));
        FloatVector q4 = broadcast(FLOATS, m.second(4));
        FloatVector q5 = broadcast(FLOATS, m.second(5));
        FloatVector q6 = broadcast(FLOATS, m.second(6));
        FloatVector q7 = broadcast(FLOATS, m.second(7));
        for (int i = 0; i < length; i += LANES) {
            FloatVector x = fromArray(FLOATS, from, at0 + i);
            FloatVector p = x.mul(p0);
            FloatVector q = x.mul(q0);
            x = fromArray(FLOATS, from, at1 + i);
            p = x.fma(p1, p);
            q = x.fma(q1, q);
            x = fromArray(FLOATS, from, at2 + i);
            p = x.fma(p2, p);
            q = x.fma(q2, q);
            x = fromArray(FLOATS, from, at3 + i);
            p = x.fma(p3, p);
            q = x.fma(q3, q);
            if (terms > 4) {
                x = fromArray(FLOATS, from, at4 + i);
                p = x.fma(p4, p);
                q = x.fma(q4, q);
                x = fromArray(FLOATS, from, at5 + i);
                p = x.fma(p5, p);
                q = x.fma(q5, q);
            }
            if (terms > 6) {
                x = fromArray(FLOATS, from, at6 + i);
                p = x.fma(p6, p);
                q = x.fma(q6, q);
                x = fromArray(FLOATS, from, at7 + i);
                p = x.fma(p7, p);
                q = x.fma(q7, q);
            }
            q.intoArray(to, second + i);
            p.intoArray(to, first + i);
        }
    }
}
