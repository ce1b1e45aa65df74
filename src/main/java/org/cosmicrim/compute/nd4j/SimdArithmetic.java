package org.cosmicrim.compute.nd4j;

import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;
import org.cosmicrim.compute.Pass.Operation;

/** Each operation has a small method of its own, which is compiled soon and once. */
final class SimdArithmetic implements Arithmetic {
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final int LANES = FLOATS.length();

    @Override
    public int lanes() {
        return LANES;
    }

    @Override
    public void apply(Operation operation, float[] a, int atA, float[] b, int atB, float[] y, int atY, int n) {
        switch (operation) {
            case ADD -> add(a, atA, b, atB, y, atY, n);
            case SUBTRACT -> subtract(a, atA, b, atB, y, atY, n);
            case MULTIPLY -> multiply(a, atA, b, atB, y, atY, n);
            case DIVIDE -> divide(a, atA, b, atB, y, atY, n);
            case MAX -> max(a, atA, b, atB, y, atY, n);
            case ABOVE -> above(a, atA, b, atB, y, atY, n);
            case SQRT -> sqrt(a, atA, y, atY, n);
            case TANH -> tanh(a, atA, y, atY, n);
            case LOG, SIN, LOAD, CONSTANT -> throw new IllegalArgumentException(operation + " has no SIMD loop");
        }
    }

    private static void add(float[] a, int atA, float[] b, int atB, float[] y, int atY, int n) {
        for (int i = 0; i < n; i += LANES) {
            fromArray(FLOATS, a, atA + i).add(fromArray(FLOATS, b, atB + i)).intoArray(y, atY + i);
        }
    }

    private static void subtract(float[] a, int atA, float[] b, int atB, float[] y, int atY, int n) {
        for (int i = 0; i < n; i += LANES) {
            fromArray(FLOATS, a, atA + i).sub(fromArray(FLOATS, b, atB + i)).intoArray(y, atY + i);
        }
    }

    private static void multiply(float[] a, int atA, float[] b, int atB, float[] y, int atY, int n) {
        for (int i = 0; i < n; i += LANES) {
            fromArray(FLOATS, a, atA + i).mul(fromArray(FLOATS, b, atB + i)).intoArray(y, atY + i);
        }
    }

    private static void divide(float[] a, int atA, float[] b, int atB, float[] y, int atY, int n) {
        for (int i = 0; i < n; i += LANES) {
            fromArray(FLOATS, a, atA + i).div(fromArray(FLOATS, b, atB + i)).intoArray(y, atY + i);
        }
    }

    private static void max(float[] a, int atA, float[] b, int atB, float[] y, int atY, int n) {
        for (int i = 0; i < n; i += LANES) {
            fromArray(FLOATS, a, atA + i).max(fromArray(FLOATS, b, atB + i)).intoArray(y, atY + i);
        }
    }

    private static void above(float[] a, int atA, float[] b, int atB, float[] y, int atY, int n) {
        for (int i = 0; i < n; i += LANES) {
            FloatVector.zero(FLOATS)
                    .blend(1, fromArray(FLOATS, b, atB + i).lt(fromArray(FLOATS, a, atA + i)))
                    .intoArray(y, atY + i);
        }
    }

    private static void sqrt(float[] a, int atA, float[] y, int atY, int n) {
        for (int i = 0; i < n; i += LANES) {
            fromArray(FLOATS, a, atA + i).sqrt().intoArray(y, atY + i);
        }
    }

    private static void tanh(float[] a, int atA, float[] y, int atY, int n) {
        for (int i = 0; i < n; i += LANES) {
            FloatVector x = fromArray(FLOATS, a, atA + i).max(-Loops.TANH_LIMIT).min(Loops.TANH_LIMIT);
            FloatVector s = x.mul(x);
            FloatVector odd =
                    s.add(990f).mul(s).add(135135f).mul(s).add(4729725f).mul(s).add(34459424f);
            FloatVector even = s.mul(45f)
                    .add(13860f)
                    .mul(s)
                    .add(945945f)
                    .mul(s)
                    .add(16216200f)
                    .mul(s)
                    .add(34459424f);
            x.mul(odd).div(even).intoArray(y, atY + i);
        }
    }
}
