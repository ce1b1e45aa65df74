package org.cosmicrim.field;

import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;

/** The assignment of a catalogue's rows to host halos, for catalogues that have more rows than hosts. */
public final class Hosts {
    /** The host index of a row that a flag marks as a satellite. Such a row does not contribute to any host. */
    private static final int EXCLUDED = -1;

    private final int[] hostIndices;
    private final int count;

    private Hosts(int[] hostIndices, int count) {
        this.hostIndices = hostIndices;
        this.count = count;
    }

    /** {@code firstRowOfHost} maps a row to the lowest row index in its host, or to a negative number to exclude it. */
    static Hosts of(int rowCount, IntUnaryOperator firstRowOfHost) {
        int[] hostIndices = new int[rowCount];
        int count = 0;
        for (int row = 0; row < rowCount; row++) {
            int firstRow = firstRowOfHost.applyAsInt(row);
            hostIndices[row] = firstRow < 0 ? EXCLUDED : firstRow == row ? count++ : hostIndices[firstRow];
        }
        return new Hosts(hostIndices, count);
    }

    /** Every row that is not a satellite is a host. */
    public static Hosts excludeSatellites(int rowCount, IntPredicate isSatellite) {
        return of(rowCount, row -> isSatellite.test(row) ? EXCLUDED : row);
    }

    public int getCount() {
        return count;
    }

    /**
     * Returns the mean of each plane of {@code planes} over each host's rows.
     *
     * @param periods the period of each plane; infinite for a quantity that does not wrap
     */
    float[] averageRows(float[] planes, IntToDoubleFunction periods) {
        int rowCount = hostIndices.length;
        float[] means = new float[planes.length / rowCount * count];
        for (int plane = 0; plane < planes.length / rowCount; plane++) {
            int[] memberCounts = new int[count];
            double period = periods.applyAsDouble(plane);
            for (int row = 0; row < rowCount; row++) {
                int host = hostIndices[row];
                if (host != EXCLUDED) {
                    float value = planes[plane * rowCount + row];
                    int index = plane * count + host;
                    means[index] = ++memberCounts[host] == 1
                            ? value
                            : (float) (means[index]
                                    + Math.IEEEremainder(value - means[index], period) / memberCounts[host]);
                }
            }
        }
        return means;
    }
}
