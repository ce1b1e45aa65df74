package org.cosmicrim.compute.nd4j;

import java.util.Arrays;
import org.cosmicrim.compute.Grid;

/**
 * Joins a real field's modes to the complex FFT of its cells taken in pairs along x, which FFTW runs three times as fast
 * as its real one. With P that FFT at k, Q its conjugate at −k, and u = −i·exp(−2πi·kx/nx), the field has the mode
 * ((P + Q) + u·(P − Q))/2 at k, and the conjugate of ((P + Q) − u·(P − Q))/2 at Nyquist − k. So rows come in twos: one at
 * (ky, kz), and its mirror at (−ky, −kz). Where nx is odd, each cell is a complex number by itself.
 *
 * <p>Packed rows repeat their first number at Nyquist, which makes them as long as the spectrum's. Then one loop runs
 * up through a band of rows, and down through their mirrors.
 */
final class Packing {
    /** Enough to repay the start of a SIMD loop, and few enough for the nearest cache. */
    private static final int MODES_A_BAND = 1024;

    /** Where a band's first row and that row's mirror start, in complex numbers. */
    record Rows(int own, int mirror) {}

    /** One plane of a table of multipliers, which starts at {@code start}. */
    static final class Factors {
        final float[] table;
        final int start;

        /** Times ±i swaps a number's two parts, and negates one. */
        final int swap;

        private final float sign;

        Factors(float[] table, int start, boolean imaginary) {
            this.table = table;
            this.start = start;
            swap = imaginary ? 1 : 0;
            sign = imaginary ? -1 : 1;
        }
    }

    final boolean paired;

    /** Complex numbers in a packed row, without and with the repeat. */
    final int width;

    final int pitch;

    /** The most rows in a band. */
    final int band;

    /** For each mode of a band, u's real part twice; and its imaginary part, then minus that. */
    final float[] uReal;

    final float[] uImaginary;

    private final int modes;
    private final DeferredSimd<Butterflies> butterflies;

    Packing(Grid grid, DeferredSimd<Butterflies> butterflies) {
        this.butterflies = butterflies;
        paired = grid.nx() % 2 == 0;
        width = paired ? grid.nx() / 2 : grid.nx();
        modes = grid.modesX();
        pitch = paired ? modes : width;
        band = paired ? Math.min(grid.ny(), Team.pieces(MODES_A_BAND, modes)) : 1;
        uReal = new float[2 * band * modes];
        uImaginary = new float[2 * band * modes];
        for (int x = 0; x < band * modes; x++) {
            uReal[2 * x] = (float) -Math.sin(2 * Math.PI * (x % modes) / grid.nx());
            uReal[2 * x + 1] = uReal[2 * x];
            uImaginary[2 * x] = (float) -Math.cos(2 * Math.PI * (x % modes) / grid.nx());
            uImaginary[2 * x + 1] = -uImaginary[2 * x];
        }
    }

    /** Adds the modes, times the conjugates of their multipliers and a weight, to the spectrum. */
    void unpack(int rows, float[] packed, Rows at, Factors factors, float weight, float[] spectrum, Rows in) {
        if (!paired) {
            addPlain(packed, at.own(), factors, weight, spectrum, in.own());
            addPlain(packed, at.mirror(), factors, weight, spectrum, in.mirror());
            return;
        }
        int p = 2 * at.own();
        int q = 2 * (at.mirror() + width);
        int count = rows * modes;
        for (int first = 0; first < 2 * count; first += 2 * modes) {
            for (int part = 0; part < 2; part++) {
                packed[p + first + 2 * width + part] = packed[p + first + part];
                packed[q - first + part] = packed[q - first - 2 * width + part];
            }
        }
        float[] table = factors.table;
        int a = in.own();
        int b = in.mirror() + width;
        int real = factors.swap;
        float half = weight / 2;
        float signed = factors.sign * half;
        Butterflies simd = butterflies.loaded();
        for (int x = simd == null ? 0 : simd.unpack(this, count, packed, p, q, factors, weight, spectrum, a, b);
                x < count;
                x++) {
            float sumReal = packed[p + 2 * x] + packed[q - 2 * x];
            float sumImaginary = packed[p + 1 + 2 * x] - packed[q + 1 - 2 * x];
            float apartReal = packed[p + 2 * x] - packed[q - 2 * x];
            float apartImaginary = packed[p + 1 + 2 * x] + packed[q + 1 - 2 * x];
            float turnedReal = uReal[2 * x] * apartReal - uImaginary[2 * x] * apartImaginary;
            float turnedImaginary = uReal[2 * x] * apartImaginary + uImaginary[2 * x] * apartReal;
            float first = table[factors.start + a + x];
            float second = table[factors.start + b - x];
            spectrum[2 * a + real + 2 * x] += signed * first * (sumReal + turnedReal);
            spectrum[2 * a + 1 - real + 2 * x] += half * first * (sumImaginary + turnedImaginary);
            spectrum[2 * b + real - 2 * x] += signed * second * (sumReal - turnedReal);
            spectrum[2 * b + 1 - real - 2 * x] += half * second * (turnedImaginary - sumImaginary);
        }
    }

    /** The transpose of {@link #unpack} at weight 1. It overwrites the packed rows. */
    void pack(int rows, float[] spectrum, Rows in, Factors factors, float[] packed, Rows at) {
        if (!paired) {
            setPlain(spectrum, in.own(), factors, packed, at.own());
            setPlain(spectrum, in.mirror(), factors, packed, at.mirror());
            return;
        }
        int p = 2 * at.own();
        int q = 2 * (at.mirror() + width);
        float[] table = factors.table;
        int a = in.own();
        int b = in.mirror() + width;
        int real = factors.swap;
        float sign = factors.sign;
        int count = rows * modes;
        Butterflies simd = butterflies.loaded();
        for (int x = simd == null ? 0 : simd.pack(this, count, spectrum, a, b, factors, packed, p, q); x < count; x++) {
            float first = 0.5f * table[factors.start + a + x];
            float second = 0.5f * table[factors.start + b - x];
            float aReal = sign * first * spectrum[2 * a + real + 2 * x];
            float aImaginary = first * spectrum[2 * a + 1 - real + 2 * x];
            float bReal = sign * second * spectrum[2 * b + real - 2 * x];
            float bImaginary = second * spectrum[2 * b + 1 - real - 2 * x];
            float apartReal = aReal - bReal;
            float apartImaginary = aImaginary + bImaginary;
            float turnedReal = uReal[2 * x] * apartReal + uImaginary[2 * x] * apartImaginary;
            float turnedImaginary = uReal[2 * x] * apartImaginary - uImaginary[2 * x] * apartReal;
            packed[p + 2 * x] = aReal + bReal + turnedReal;
            packed[p + 1 + 2 * x] = aImaginary - bImaginary + turnedImaginary;
            packed[q - 2 * x] = aReal + bReal - turnedReal;
            packed[q + 1 - 2 * x] = turnedImaginary - (aImaginary - bImaginary);
        }
        for (int first = 0; first < 2 * count; first += 2 * modes) {
            for (int part = 0; part < 2; part++) {
                packed[p + first + part] += packed[p + first + 2 * width + part];
                packed[q - first - 2 * width + part] += packed[q - first + part];
            }
        }
    }

    private void addPlain(float[] packed, int at, Factors factors, float weight, float[] spectrum, int in) {
        for (int x = 0; x < modes; x++) {
            float factor = weight * factors.table[factors.start + in + x];
            spectrum[2 * (in + x) + factors.swap] += factors.sign * factor * packed[2 * (at + x)];
            spectrum[2 * (in + x) + 1 - factors.swap] += factor * packed[2 * (at + x) + 1];
        }
    }

    private void setPlain(float[] spectrum, int in, Factors factors, float[] packed, int at) {
        for (int x = 0; x < modes; x++) {
            float factor = factors.table[factors.start + in + x];
            packed[2 * (at + x)] = factors.sign * factor * spectrum[2 * (in + x) + factors.swap];
            packed[2 * (at + x) + 1] = factor * spectrum[2 * (in + x) + 1 - factors.swap];
        }
        Arrays.fill(packed, 2 * (at + modes), 2 * (at + width), 0);
    }
}
