package org.cosmicrim.io;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the rows that equal an earlier row in every column, with an open-addressing hash table. */
final class DuplicateRows {
    /** Bounds the time for a table in which many different rows have one position. */
    private static final int MAX_PROBE_COUNT = 1000;

    private final int rowCount;
    private final List<float[]> columns;
    private final BitSet duplicates = new BitSet();

    /** By the index of a repeated row's first occurrence, the number of its later ones; null if no row is repeated. */
    private int @Nullable [] repeatCounts;

    /** Each array of {@code columns} has any number of planes of {@code rowCount} values. The first has the positions. */
    DuplicateRows(int rowCount, List<float[]> columns) {
        this.rowCount = rowCount;
        this.columns = columns;
        float[] positions = columns.get(0);
        // An entry is a row index plus 1. The bits that the index leaves free hold a part of the hash.
        int[] table = new int[rowCount + rowCount / 2 + 1];
        int rowMask = -1 >>> Integer.numberOfLeadingZeros(rowCount);
        for (int row = 0; row < rowCount; row++) {
            long hash = 0;
            for (int i = row; i < positions.length; i += rowCount) {
                hash = mixBits(hash + Float.floatToRawIntBits(positions[i]));
            }
            int tag = (int) hash & ~rowMask;
            int slot = (int) (((hash >>> Integer.SIZE) * table.length) >>> Integer.SIZE);
            int probeCount = 0;
            while (table[slot] != 0
                    && !((table[slot] & ~rowMask) == tag && areEqual((table[slot] & rowMask) - 1, row))
                    && ++probeCount < MAX_PROBE_COUNT) {
                slot = slot + 1 == table.length ? 0 : slot + 1;
            }
            if (table[slot] == 0) {
                table[slot] = tag | (row + 1);
            } else if (probeCount < MAX_PROBE_COUNT) {
                recordDuplicate((table[slot] & rowMask) - 1, row);
            }
        }
    }

    /** A multiplicative hash whose high and low halves both depend on every input bit. */
    static long mixBits(long value) {
        long product = (value ^ (value >>> Integer.SIZE)) * 0x9e3779b97f4a7c15L;
        return product ^ (product >>> Integer.SIZE);
    }

    private boolean areEqual(int firstRow, int secondRow) {
        for (float[] planes : columns) {
            for (int start = 0; start < planes.length; start += rowCount) {
                if (Float.compare(planes[start + firstRow], planes[start + secondRow]) != 0) {
                    return false;
                }
            }
        }
        return true;
    }

    private void recordDuplicate(int firstRow, int row) {
        if (repeatCounts == null) {
            repeatCounts = new int[rowCount];
        }
        repeatCounts[firstRow]++;
        duplicates.set(row);
    }

    int getCount() {
        return duplicates.cardinality();
    }

    boolean isDuplicate(int row) {
        return duplicates.get(row);
    }

    /**
     * Returns true if rows occur once, twice and three times, as for galaxies at their hosts' centres or coarsely rounded
     * coordinates. Files or chunks that were concatenated, with or without overlap, do not give that sequence.
     */
    boolean areCoincidentObjects() {
        int[] counts = repeatCounts;
        return counts != null
                && IntStream.range(0, 3)
                        .allMatch(repeats -> IntStream.range(0, rowCount)
                                .anyMatch(row -> !isDuplicate(row) && counts[row] == repeats));
    }
}
