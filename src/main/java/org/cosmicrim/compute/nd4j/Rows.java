package org.cosmicrim.compute.nd4j;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Points;

/** Particles of a periodic cube, wrapped into it and sorted into square rows along x, and by x within each row. */
final class Rows {
    /** Rows along y, and along z. */
    final int across;

    /** For each place in the sorted order, the particle's own number. */
    final int[] particle;

    final float[] x;
    final float[] y;
    final float[] z;
    private final float side;
    private final int[] starts;

    /** Takes every x, then every y, then every z. No row is narrower than {@code width}. */
    Rows(int count, float[] positions, float side, double width) {
        this.side = side;
        across = (int) Math.max(1, Math.min(side / (1.001 * width), Math.sqrt(count)));
        particle = new int[count];
        starts = new int[across * across + 1];
        int[] rowOf = new int[count];
        Arrays.parallelSetAll(rowOf, i -> across * band(positions[2 * count + i]) + band(positions[count + i]));
        for (int row : rowOf) {
            starts[row]++;
        }
        Arrays.parallelPrefix(starts, Integer::sum);
        for (int i = count - 1; i >= 0; i--) {
            particle[--starts[rowOf[i]]] = i;
        }
        x = new float[count];
        y = new float[count];
        z = new float[count];
        IntStream.range(0, across).parallel().forEach(sheet -> sortSheet(positions, sheet));
    }

    private void sortSheet(float[] positions, int sheet) {
        int count = particle.length;
        int first = start(sheet * across);
        long[] keys = new long[start((sheet + 1) * across) - first];
        // The bits of floats that are not negative sort as their values do.
        Arrays.setAll(
                keys,
                i -> (long) Float.floatToRawIntBits(wrapped(positions[particle[first + i]])) << 32
                        | particle[first + i]);
        for (int row = sheet * across; row < (sheet + 1) * across; row++) {
            Arrays.sort(keys, start(row) - first, start(row + 1) - first);
        }
        for (int i = 0; i < keys.length; i++) {
            int own = (int) keys[i];
            particle[first + i] = own;
            x[first + i] = Float.intBitsToFloat((int) (keys[i] >> 32));
            y[first + i] = wrapped(positions[count + own]);
            z[first + i] = wrapped(positions[2 * count + own]);
        }
    }

    /** The place of a row's first particle. Row (y, z) has the number z·across + y. */
    int start(int row) {
        return starts[row];
    }

    private int band(float position) {
        return Math.min(across - 1, (int) (wrapped(position) / side * across));
    }

    private float wrapped(float position) {
        return Points.wrapped(position, side);
    }
}
