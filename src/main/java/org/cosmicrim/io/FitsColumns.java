package org.cosmicrim.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import nom.tam.fits.BinaryTableHDU;
import nom.tam.fits.Header;
import nom.tam.fits.TableHDU;
import nom.tam.util.ArrayFuncs;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.io.table.Column;
import org.cosmicrim.io.table.JoinedTable;
import org.cosmicrim.io.table.NumberType;
import org.cosmicrim.io.table.Records;
import org.cosmicrim.io.table.Table;

/** The numeric columns of a FITS table, with TSCAL, TZERO and TNULL applied. */
final class FitsColumns implements Table {
    private static final Pattern FORM = Pattern.compile("(\\d*)([A-Z]).*");
    private static final Map<String, String> NUMPY_TYPES =
            Map.of("B", ">u1", "I", ">i2", "J", ">i4", "K", ">i8", "E", ">f4", "D", ">f8");
    private static final Map<String, Integer> OTHER_BITS = Map.of("X", 1, "A", 8, "C", 64, "P", 64, "M", 128, "Q", 128);

    private final Header header;
    private final Table stored;
    private final List<String> names;

    /** A binary table in a plain file is streamed. The library loads any other whole. */
    FitsColumns(Path file, TableHDU<?> table) throws IOException {
        header = table.getHeader();
        names = IntStream.range(0, table.getNCols())
                .mapToObj(i -> column(i, 1).name())
                .toList();
        if (table.getNRows() > Catalogue.MOST_HALOS) {
            throw HaloColumns.tooMany(table.getNRows());
        }
        long start = table.getData().getFileOffset();
        stored = table instanceof BinaryTableHDU && start > 0 ? streamed(file, start, table.getNRows()) : loaded(table);
    }

    private Column column(int index, int width) {
        return Column.headed(
                header.getStringValue("TTYPE" + (index + 1), String.valueOf(index + 1)),
                width,
                header.getStringValue("TUNIT" + (index + 1), ""));
    }

    private Table streamed(Path file, long start, long rows) throws IOException {
        List<Records.Field> fields = new ArrayList<>();
        int offset = 0;
        for (int i = 0; i < names.size(); i++) {
            MatchResult form = FORM.matcher(
                            header.getStringValue("TFORM" + (i + 1)).strip())
                    .results()
                    .findFirst()
                    .orElseThrow();
            int width = form.group(1).isEmpty() ? 1 : Integer.parseInt(form.group(1));
            Optional<NumberType> type = form.group(2).equals("L")
                    ? Optional.of(NumberType.FITS_LOGICAL)
                    : NumberType.parse(NUMPY_TYPES.getOrDefault(form.group(2), ""));
            if (type.isPresent()) {
                fields.add(new Records.Field(column(i, width), type.get(), offset));
            }
            offset += (width * type.map(number -> 8 * number.bytes()).orElse(OTHER_BITS.getOrDefault(form.group(2), 0))
                            + 7)
                    / 8;
        }
        if (offset != header.getIntValue("NAXIS1")) {
            throw new IOException("its columns do not add up to NAXIS1");
        }
        return new Records(rows, offset, fields, Records.inFile(file, start, rows * offset));
    }

    private Table loaded(TableHDU<?> table) {
        List<Table> columns = new ArrayList<>();
        for (int i = 0; i < names.size() && table.getNRows() > 0; i++) {
            Object values = ArrayFuncs.flatten(table.getColumn(i));
            if (!(values instanceof Object[] || values instanceof char[])) {
                int width = java.lang.reflect.Array.getLength(values) / table.getNRows();
                columns.add(new Loaded(column(i, width), table.getNRows(), values));
            }
        }
        return new JoinedTable(columns);
    }

    private record Loaded(Column column, long mostRows, Object values) implements Table {
        @Override
        public List<Column> columns() {
            return List.of(column);
        }

        @Override
        public int read(List<Target> targets, int limit) {
            int rows = (int) Math.min(limit, mostRows);
            IntToDoubleFunction numbers = FitsFiles.numbers(values);
            for (Target target : targets) {
                for (int row = 0; row < rows; row++) {
                    target.sink().put(row, numbers.applyAsDouble(row * column.width() + target.component()));
                }
            }
            return rows;
        }
    }

    @Override
    public List<Column> columns() {
        return stored.columns();
    }

    @Override
    public long mostRows() throws IOException {
        return stored.mostRows();
    }

    @Override
    public int read(List<Target> targets, int limit) throws IOException {
        return stored.read(targets.stream().map(this::scaled).toList(), limit);
    }

    private Target scaled(Target target) {
        int number = names.indexOf(target.column()) + 1;
        DoubleUnaryOperator physical = FitsFiles.scaling(header, "TSCAL" + number, "TZERO" + number, "TNULL" + number);
        return target.withSink((row, value) -> target.sink().put(row, physical.applyAsDouble(value)));
    }
}
