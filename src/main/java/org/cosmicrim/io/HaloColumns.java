package org.cosmicrim.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Extent;
import org.cosmicrim.io.table.ColumnChoice.Role;
import org.cosmicrim.io.table.Selection;
import org.cosmicrim.io.table.Table;
import org.jspecify.annotations.Nullable;

/** The chosen columns of a table in memory: every x, then every y, then every z, and likewise the velocities. */
final class HaloColumns {
    private static final float[] ABSENT = {};

    private float[] positions;
    private float[] velocities;
    private float[] masses;
    private final Map<Role, float[]> hierarchy = new EnumMap<>(Role.class);
    private int count;

    /** The row index in the file of each remaining row; null until a row is removed. */
    private int @Nullable [] sourceRows;

    /** What turns stored numbers into ours. */
    record Scales(double length, double velocity, double mass) {}

    /** Reads at most {@code limit} rows. Logarithmic masses stay as they are stored. */
    HaloColumns(Table table, Selection chosen, Scales scales, long limit) throws IOException {
        Selection.Part mass = chosen.mass();
        int capacity = checkCapacity(
                limit,
                3
                        + chosen.velocities().size()
                        + (mass == null ? 0 : 1)
                        + chosen.hierarchy().size());
        List<Table.Target> targets = new ArrayList<>();
        positions = allocatePlanes(chosen.positions(), scales.length(), capacity, targets);
        velocities = allocatePlanes(chosen.velocities(), scales.velocity(), capacity, targets);
        masses = allocatePlanes(
                Stream.ofNullable(mass).toList(), chosen.logMass() ? 1 : scales.mass(), capacity, targets);
        chosen.hierarchy().forEach((role, part) -> {
            float[] values = new float[capacity];
            hierarchy.put(role, values);
            Table.Sink sink = role == Role.HOST
                    ? (row, value) -> values[row] = encodeIdentifier(value)
                    : (row, value) -> values[row] = (float) value;
            targets.add(new Table.Target(part.column().name(), 0, role != Role.PARENT, sink));
        });
        int rowCount = table.read(targets, capacity);
        if (rowCount == 0) {
            throw new BadInputException("the catalogue has no rows; give one with halos");
        }
        count = capacity;
        retainRows(row -> row < rowCount);
        sourceRows = null;
    }

    /** Hashes to a finite float, since a float holds only 24 bits of an integer. NaN, which equals nothing, stays. */
    private static float encodeIdentifier(double identifier) {
        return Double.isNaN(identifier)
                ? Float.NaN
                : Float.intBitsToFloat((int) (DuplicateRows.mixBits(Double.doubleToLongBits(identifier)) >>> 34));
    }

    private static int checkCapacity(long rowCount, int columnCount) {
        if (rowCount > Catalogue.MOST_HALOS) {
            throw tooMany(rowCount);
        }
        FileAccess.checkMemory(rowCount * columnCount * Float.BYTES, "its " + rowCount + " rows");
        return (int) rowCount;
    }

    static BadInputException tooMany(long rows) {
        return new BadInputException("the table has " + rows + " rows; give at most " + Catalogue.MOST_HALOS);
    }

    private static float[] allocatePlanes(
            List<Selection.Part> parts, double scale, int rowCount, List<Table.Target> targets) {
        float[] values = new float[parts.size() * rowCount];
        for (int i = 0; i < parts.size(); i++) {
            int start = i * rowCount;
            targets.add(parts.get(i).into((row, value) -> values[start + row] = (float) (value * scale)));
        }
        return values;
    }

    int count() {
        return count;
    }

    /** Returns the number, from 1, that a row has among the file's rows. */
    int getRowNumber(int row) {
        return 1 + (sourceRows == null ? row : sourceRows[row]);
    }

    /** Returns the masses without a copy; empty if there are none. */
    float[] getMasses() {
        return masses;
    }

    /** Returns a column of {@link Selection#hierarchy} without a copy; empty if there is none. */
    float[] getColumn(Role role) {
        return hierarchy.getOrDefault(role, ABSENT);
    }

    DuplicateRows findDuplicates() {
        return new DuplicateRows(count, List.of(positions, velocities, masses));
    }

    /** Returns the number of rows that were removed. */
    int retainRows(IntPredicate retained) {
        int removedCount =
                count - (int) IntStream.range(0, count).filter(retained).count();
        if (removedCount > 0) {
            int[] rows = IntStream.range(0, count).filter(retained).toArray();
            sourceRows = Arrays.stream(rows).map(row -> getRowNumber(row) - 1).toArray();
            positions = Catalogue.gatherRows(positions, count, rows);
            velocities = Catalogue.gatherRows(velocities, count, rows);
            masses = Catalogue.gatherRows(masses, count, rows);
            hierarchy.replaceAll((role, values) -> Catalogue.gatherRows(values, count, rows));
            count = rows.length;
        }
        return removedCount;
    }

    /** Returns the range of the finite coordinates along an axis. */
    CoordinateRange measureRange(int axis) {
        float min = Float.POSITIVE_INFINITY;
        float max = Float.NEGATIVE_INFINITY;
        for (int i = axis * count; i < (axis + 1) * count; i++) {
            float value = positions[i];
            if (value < min && Float.isFinite(value)) {
                min = value;
            }
            if (value > max && Float.isFinite(value)) {
                max = value;
            }
        }
        return new CoordinateRange(min, max);
    }

    record CoordinateRange(double min, double max) {
        double getSpan() {
            return max - min;
        }

        double getMaxMagnitude() {
            return Math.max(Math.abs(min), Math.abs(max));
        }

        @Override
        public String toString() {
            return Numbers.brief(min) + " to " + Numbers.brief(max);
        }
    }

    void scalePositions(IntToDoubleFunction scaleByAxis) {
        for (int axis = 0; axis < 3; axis++) {
            double scale = scaleByAxis.applyAsDouble(axis);
            for (int i = axis * count; i < (axis + 1) * count; i++) {
                positions[i] = (float) (positions[i] * scale);
            }
        }
    }

    String describeFirst() {
        return "at " + formatFirstRow(positions) + " Mpc/h" + (masses.length == 0 ? "" : ", mass " + masses[0])
                + (velocities.length == 0 ? "" : ", velocity " + formatFirstRow(velocities) + " km/s");
    }

    private String formatFirstRow(float[] planes) {
        return "(" + planes[0] + ", " + planes[count] + ", " + planes[2 * count] + ")";
    }

    Catalogue toCatalogue(Extent extent, Description description) {
        return new Catalogue(
                positions,
                velocities.length == 0 ? null : velocities,
                masses.length == 0 ? null : masses,
                extent,
                description);
    }
}
