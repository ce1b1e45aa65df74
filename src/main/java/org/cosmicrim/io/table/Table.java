package org.cosmicrim.io.table;

import java.io.IOException;
import java.util.List;

/** Columns of numbers in a file, which stay there until some are asked for. */
public interface Table {
    interface Sink {
        void put(int row, double value);
    }

    /**
     * Where one component of a column is to go. In a {@code lenient} text column, true and false are 1 and 0, and any other
     * cell that is not a number is NaN.
     */
    record Target(String column, int component, boolean lenient, Sink sink) {
        public Target(String column, int component, Sink sink) {
            this(column, component, false, sink);
        }

        public Target withSink(Sink other) {
            return new Target(column, component, lenient, other);
        }

        /** How many numbers come before it in a row of these columns. */
        int position(List<Column> columns) {
            return component
                    + columns.stream()
                            .takeWhile(other -> !other.name().equals(column))
                            .mapToInt(Column::width)
                            .sum();
        }
    }

    List<Column> columns();

    /** The number of rows, or a little more where only reading them tells. */
    long mostRows() throws IOException;

    /** Reads at most {@code limit} rows, and returns how many there were. */
    int read(List<Target> targets, int limit) throws IOException;

    /** Whether reading it all would keep someone waiting. */
    default boolean isLarge() throws IOException {
        return mostRows() > 1_000_000;
    }
}
