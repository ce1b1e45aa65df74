package org.cosmicrim.compute.nd4j;

import org.cosmicrim.compute.Pass;

/** Loops in the form that Java 17 vectorises: short bodies, in methods of their own, with one index for all arrays. */
final class Loops {
    /** Where the approximation in {@link #tanh} reaches 1. */
    static final float TANH_LIMIT = 6.29f;

    private Loops() {}

    static void apply(Pass.Operation operation, float[] a, float[] b, float[] y, int n) {
        switch (operation) {
            case ADD -> add(a, b, y, n);
            case SUBTRACT -> subtract(a, b, y, n);
            case MULTIPLY -> multiply(a, b, y, n);
            case DIVIDE -> divide(a, b, y, n);
            case MAX -> max(a, b, y, n);
            case ABOVE -> above(a, b, y, n);
            case TANH -> tanh(a, y, n);
            case SQRT -> sqrt(a, y, n);
            case LOG -> log(a, y, n);
            case SIN -> sin(a, y, n);
            case LOAD, CONSTANT -> throw new IllegalArgumentException(operation + " is not arithmetic");
        }
    }

    static void copyRows(
            float[] from, int start, int stride, float[] to, int toStart, int toStride, int rows, int width) {
        if (stride == width && toStride == width) {
            System.arraycopy(from, start, to, toStart, rows * width);
        } else if (width == 1) {
            for (int r = 0; r < rows; r++) {
                to[toStart + r * toStride] = from[start + r * stride];
            }
        } else {
            for (int r = 0; r < rows; r++) {
                System.arraycopy(from, start + r * stride, to, toStart + r * toStride, width);
            }
        }
    }

    private static void add(float[] a, float[] b, float[] y, int n) {
        for (int i = 0; i < n; i++) {
            y[i] = a[i] + b[i];
        }
    }

    private static void subtract(float[] a, float[] b, float[] y, int n) {
        for (int i = 0; i < n; i++) {
            y[i] = a[i] - b[i];
        }
    }

    private static void multiply(float[] a, float[] b, float[] y, int n) {
        for (int i = 0; i < n; i++) {
            y[i] = a[i] * b[i];
        }
    }

    private static void divide(float[] a, float[] b, float[] y, int n) {
        for (int i = 0; i < n; i++) {
            y[i] = a[i] / b[i];
        }
    }

    private static void max(float[] a, float[] b, float[] y, int n) {
        for (int i = 0; i < n; i++) {
            y[i] = Math.max(a[i], b[i]);
        }
    }

    private static void above(float[] a, float[] b, float[] y, int n) {
        for (int i = 0; i < n; i++) {
            y[i] = a[i] > b[i] ? 1 : 0;
        }
    }

    private static void sqrt(float[] a, float[] y, int n) {
        for (int i = 0; i < n; i++) {
            y[i] = (float) Math.sqrt(a[i]);
        }
    }

    private static void log(float[] a, float[] y, int n) {
        for (int i = 0; i < n; i++) {
            y[i] = (float) Math.log(a[i]);
        }
    }

    private static void sin(float[] a, float[] y, int n) {
        for (int i = 0; i < n; i++) {
            y[i] = (float) Math.sin(a[i]);
        }
    }

    /** Lambert's continued fraction to order 9/8, good to 1e-5. Math.tanh is a hundred times slower. */
    private static void tanh(float[] a, float[] y, int n) {
        for (int i = 0; i < n; i++) {
            y[i] = Math.min(Math.max(a[i], -TANH_LIMIT), TANH_LIMIT);
        }
        for (int i = 0; i < n; i++) {
            float x = y[i];
            float s = x * x;
            y[i] = x
                    * (34459424f + s * (4729725f + s * (135135f + s * (990f + s))))
                    / (34459424f + s * (16216200f + s * (945945f + s * (13860f + s * 45f))));
        }
    }
}
