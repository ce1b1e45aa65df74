package org.cosmicrim.compute.nd4j;

import org.cosmicrim.compute.Pass;
import org.cosmicrim.compute.Shape;

/** Reductions in double precision, over pieces whose bounds are fixed, so that every run adds in the same order. */
final class HostSums {
    private static final int PIECE = 1 << 15;

    private static final int BLOCK = 1024;

    private final Team team;

    HostSums(Team team) {
        this.team = team;
    }

    private interface Partial {
        void accumulate(int from, int to, double[] sums);
    }

    void sumRows(Shape shape, float[] values, float[] sums) {
        int channels = shape.channels();
        for (int plane = 0; plane < shape.planes(); plane++) {
            int start = plane * shape.rows() * channels;
            reduce(
                    shape.rows(),
                    Math.max(1, PIECE / channels),
                    sums,
                    plane * channels,
                    channels,
                    (from, to, partial) -> addRows(values, start + from * channels, start + to * channels, partial));
        }
    }

    /** Adds blocks of whole rows in SIMD registers, so few that single precision will do, and then the block's rows. */
    private static void addRows(float[] values, int from, int to, double[] sums) {
        int length = Math.min(to - from, Math.max(1, BLOCK / sums.length) * sums.length);
        float[] total = new float[length];
        float[] block = new float[length];
        for (int at = from; at < to; at += length) {
            int count = Math.min(length, to - at);
            System.arraycopy(values, at, block, 0, count);
            Loops.apply(Pass.Operation.ADD, total, block, total, count);
        }
        for (int row = 0; row < length; row += sums.length) {
            for (int c = 0; c < sums.length; c++) {
                sums[c] += total[row + c];
            }
        }
    }

    void lookUp(float[] knots, int knotCount, float[] coordinates, float[] values, int count) {
        team.ranges(count, PIECE, (from, to) -> {
            for (int i = from; i < to; i++) {
                int low = Math.min((int) coordinates[i], knotCount - 2);
                values[i] = knots[low] + (coordinates[i] - low) * (knots[low + 1] - knots[low]);
            }
        });
    }

    void bin(float[] values, float[] coordinates, int count, float[] knots, int knotCount) {
        reduce(count, PIECE, knots, 0, knotCount, (from, to, partial) -> {
            // Most modes fall in the same bin as their neighbours, and a run of those is summed in registers.
            for (int i = from; i < to; ) {
                float coordinate = coordinates[i];
                double sum = values[i++];
                while (i < to && coordinates[i] == coordinate) {
                    sum += values[i++];
                }
                int low = Math.min((int) coordinate, knotCount - 2);
                double upper = sum * (coordinate - low);
                partial[low] += sum - upper;
                partial[low + 1] += upper;
            }
        });
    }

    private void reduce(int count, int length, float[] result, int offset, int size, Partial partial) {
        double[][] partials = new double[Team.pieces(count, length)][size];
        team.ranges(count, length, (from, to) -> partial.accumulate(from, to, partials[from / length]));
        for (int i = 0; i < size; i++) {
            double sum = 0;
            for (double[] piece : partials) {
                sum += piece[i];
            }
            result[offset + i] = (float) sum;
        }
    }
}
