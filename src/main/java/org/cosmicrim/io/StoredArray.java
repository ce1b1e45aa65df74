package org.cosmicrim.io;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.table.Column;
import org.cosmicrim.io.table.NumberType;
import org.cosmicrim.io.table.Planes;
import org.cosmicrim.io.table.Records;
import org.cosmicrim.io.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * An array in a file, of numbers or, if {@code structured}, of records. {@code path} has slashes between groups, and
 * {@code elements} a row for each element. A volume is indexed [x, y, z].
 */
record StoredArray(String path, List<Long> shape, boolean firstIndexFastest, Records elements, boolean structured) {
    /** Halos are more than their columns, which tells which index of a matrix runs over them. */
    private static final int MOST_COLUMNS = 100;

    static StoredArray of(
            String path,
            List<Long> shape,
            boolean firstIndexFastest,
            NumberType type,
            String unit,
            Records.Source source) {
        Column column = Column.headed(path.substring(path.lastIndexOf('/') + 1), 1, unit);
        return new StoredArray(path, shape, firstIndexFastest, Records.of(size(shape), column, type, source), false);
    }

    static long size(List<Long> shape) {
        return shape.stream().reduce(1L, Math::multiplyExact);
    }

    /** Records are a table by themselves; other arrays are columns of their group. */
    String group() {
        return structured ? path : path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    boolean isVolume() {
        return !structured && shape.size() >= 3 && size(shape.subList(0, shape.size() - 3)) == 1;
    }

    boolean isMatrix() {
        return !structured && shape.size() == 2 && Collections.min(shape) <= MOST_COLUMNS && Collections.min(shape) > 0;
    }

    boolean isColumn() {
        return shape.size() == 1 || isMatrix();
    }

    /** As its group's table has it: a matrix is one column of several numbers a row. */
    Table asColumns() {
        Column column = isMatrix() ? elements.columns().get(0) : null;
        return column == null ? elements : matrix(List.of(new Column(column.name(), width(), column.unit())));
    }

    Table asNumberedColumns() {
        return matrix(IntStream.rangeClosed(1, width())
                .mapToObj(i -> new Column(String.valueOf(i), 1, ""))
                .toList());
    }

    private boolean isTransposed() {
        return shape.get(1) > MOST_COLUMNS && shape.get(1) > shape.get(0);
    }

    private int width() {
        return shape.get(isTransposed() ? 0 : 1).intValue();
    }

    private Table matrix(List<Column> columns) {
        long rows = size(shape) / width();
        if (firstIndexFastest != isTransposed()) {
            return new Planes(columns, rows, elements);
        }
        NumberType type = elements.fields().get(0).type();
        List<Records.Field> fields = IntStream.range(0, columns.size())
                .mapToObj(i -> new Records.Field(columns.get(i), type, i * type.bytes()))
                .toList();
        return new Records(rows, width() * type.bytes(), fields, elements.source());
    }

    Volume toVolume(Keywords keywords, @Nullable Double side) throws IOException {
        int last = shape.size() - 1;
        Grid grid = Box.checkedGrid(shape.get(last - 2), shape.get(last - 1), shape.get(last));
        Box box = keywords.box(grid, side);
        FileAccess.checkMemory((long) grid.cells() * Float.BYTES, "its " + grid + " cells");
        float[] values = new float[grid.cells()];
        Table.Sink sink = firstIndexFastest
                ? (i, value) -> values[i] = (float) value
                : (i, value) -> values[cellAt(i, grid)] = (float) value;
        elements.read(List.of(new Table.Target(elements.columns().get(0).name(), 0, sink)), values.length);
        return new Volume(values, box, keywords.description());
    }

    /** Where a volume, with x fastest, keeps element i of an array with z fastest. */
    static int cellAt(int i, Grid grid) {
        int row = i / grid.nz();
        int x = row / grid.ny();
        return ((i - row * grid.nz()) * grid.ny() + row - x * grid.ny()) * grid.nx() + x;
    }
}
