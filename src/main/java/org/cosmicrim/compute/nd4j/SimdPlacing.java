package org.cosmicrim.compute.nd4j;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/** Java 17 has no SIMD conversion from floats to ints, so whole numbers are read from a float's last bits. */
final class SimdPlacing implements Placing {
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;

    /** Adding this rounds a number of under 2²² to a whole one, which the last bits then count. */
    private static final float SHIFT = 0x1.8p23f;

    private static final float FURTHEST = 0x1p20f;

    @Override
    public int lanes() {
        return FLOATS.length();
    }

    @Override
    public int place(float[] positions, int start, int count, float scale, int side, int stride, Clouds.Axis into) {
        int end = FLOATS.loopBound(count);
        float perSide = 1f / side;
        for (int i = 0; i < end; i += FLOATS.length()) {
            FloatVector position =
                    FloatVector.fromArray(FLOATS, positions, start + i).mul(scale);
            if (!position.abs().lt(FURTHEST).allTrue()) {
                return i;
            }
            FloatVector nearest = position.add(SHIFT).sub(SHIFT);
            FloatVector floor = nearest.blend(nearest.sub(1), position.lt(nearest));
            FloatVector turns =
                    floor.add(0.5f - 0.5f * side).mul(perSide).add(SHIFT).sub(SHIFT);
            IntVector low = floor.sub(turns.mul(side))
                    .add(SHIFT)
                    .reinterpretAsInts()
                    .sub(Float.floatToRawIntBits(SHIFT))
                    .mul(stride);
            IntVector high = low.add(stride);
            low.intoArray(into.low, i);
            high.blend(0, high.eq(side * stride)).intoArray(into.high, i);
            position.sub(floor).intoArray(into.share, i);
        }
        return end;
    }
}
