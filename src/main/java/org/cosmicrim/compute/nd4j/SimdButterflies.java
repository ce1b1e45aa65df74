package org.cosmicrim.compute.nd4j;

import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** A vector holds complex numbers, interleaved. */
final class SimdButterflies implements Butterflies {
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final int LANES = FLOATS.length();
    private static final int MODES = LANES / 2;
    private static final VectorShuffle<Float> SWAPPED = FLOATS.shuffleFromOp(i -> i ^ 1);
    private static final VectorShuffle<Float> REVERSED = FLOATS.shuffleFromOp(i -> (LANES - 1 - i) ^ 1);

    /** From real numbers to both parts of the first modes, or of the last in reverse. */
    private static final VectorShuffle<Float> FIRST = FLOATS.shuffleFromOp(i -> i / 2);

    private static final VectorShuffle<Float> LAST = FLOATS.shuffleFromOp(i -> LANES - 1 - i / 2);
    private static final FloatVector CONJUGATE = FloatVector.broadcast(FLOATS, 1)
            .blend(-1, FLOATS.shuffleFromOp(i -> i % 2).toVector().eq(FloatVector.broadcast(FLOATS, 1)));

    @Override
    public int lanes() {
        return LANES;
    }

    /** A vector of multipliers reaches past the modes that it serves, and must stay within the table. */
    private static int reach(int count, Packing.Factors factors, int a, int b) {
        int room = Math.min(factors.table.length - factors.start - a, factors.start + b + 1) - MODES;
        return Math.max(0, Math.min(count, room)) / MODES * MODES;
    }

    @Override
    public int unpack(
            Packing packing,
            int count,
            float[] packed,
            int p,
            int q,
            Packing.Factors factors,
            float weight,
            float[] spectrum,
            int a,
            int b) {
        int end = reach(count, factors, a, b);
        for (int x = 0; x < end; x += MODES) {
            FloatVector own = fromArray(FLOATS, packed, p + 2 * x);
            FloatVector mirror = fromArray(FLOATS, packed, q + 2 - LANES - 2 * x)
                    .rearrange(REVERSED)
                    .mul(CONJUGATE);
            FloatVector sum = own.add(mirror);
            FloatVector apart = own.sub(mirror);
            FloatVector turned = apart.mul(fromArray(FLOATS, packing.uReal, 2 * x))
                    .sub(apart.rearrange(SWAPPED).mul(fromArray(FLOATS, packing.uImaginary, 2 * x)));
            FloatVector first = sum.add(turned)
                    .mul(fromArray(FLOATS, factors.table, factors.start + a + x)
                            .rearrange(FIRST)
                            .mul(weight / 2));
            FloatVector second = sum.sub(turned)
                    .mul(CONJUGATE)
                    .mul(fromArray(FLOATS, factors.table, factors.start + b + 1 - LANES - x)
                            .rearrange(LAST)
                            .mul(weight / 2));
            if (factors.swap == 1) {
                first = first.rearrange(SWAPPED).mul(CONJUGATE);
                second = second.rearrange(SWAPPED).mul(CONJUGATE);
            }
            int down = 2 * (b - x) + 2 - LANES;
            first.add(fromArray(FLOATS, spectrum, 2 * (a + x))).intoArray(spectrum, 2 * (a + x));
            second.rearrange(REVERSED).add(fromArray(FLOATS, spectrum, down)).intoArray(spectrum, down);
        }
        return end;
    }

    @Override
    public int pack(
            Packing packing,
            int count,
            float[] spectrum,
            int a,
            int b,
            Packing.Factors factors,
            float[] packed,
            int p,
            int q) {
        int end = reach(count, factors, a, b);
        for (int x = 0; x < end; x += MODES) {
            FloatVector own = fromArray(FLOATS, spectrum, 2 * (a + x));
            FloatVector mirror =
                    fromArray(FLOATS, spectrum, 2 * (b - x) + 2 - LANES).rearrange(REVERSED);
            if (factors.swap == 1) {
                own = own.mul(CONJUGATE).rearrange(SWAPPED);
                mirror = mirror.mul(CONJUGATE).rearrange(SWAPPED);
            }
            own = own.mul(fromArray(FLOATS, factors.table, factors.start + a + x)
                    .rearrange(FIRST)
                    .mul(0.5f));
            mirror = mirror.mul(CONJUGATE)
                    .mul(fromArray(FLOATS, factors.table, factors.start + b + 1 - LANES - x)
                            .rearrange(LAST)
                            .mul(0.5f));
            FloatVector sum = own.add(mirror);
            FloatVector apart = own.sub(mirror);
            FloatVector turned = apart.mul(fromArray(FLOATS, packing.uReal, 2 * x))
                    .add(apart.rearrange(SWAPPED).mul(fromArray(FLOATS, packing.uImaginary, 2 * x)));
            sum.add(turned).intoArray(packed, p + 2 * x);
            sum.sub(turned).mul(CONJUGATE).rearrange(REVERSED).intoArray(packed, q + 2 - LANES - 2 * x);
        }
        return end;
    }
}
