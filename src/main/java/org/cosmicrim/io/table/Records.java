package org.cosmicrim.io.table;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Binary rows of one length, read a block at a time. */
public record Records(long rows, int rowBytes, List<Field> fields, Source source) implements Table {
    private static final int BLOCK_BYTES = 1 << 16;

    public interface Source {
        /** The bytes from the first row on. */
        InputStream open() throws IOException;

        default Source from(long start) {
            return () -> {
                InputStream stream = open();
                try {
                    stream.skipNBytes(start);
                    return stream;
                } catch (IOException e) {
                    stream.close();
                    throw e;
                }
            };
        }
    }

    /** A column that starts {@code offset} bytes into each row. */
    public record Field(Column column, NumberType type, int offset) {}

    /** Rows of one column. */
    public static Records of(long rows, Column column, NumberType type, Source source) {
        return new Records(
                rows, Math.multiplyExact(column.width(), type.bytes()), List.of(new Field(column, type, 0)), source);
    }

    /** A stretch of a file. One that is cut short fails here, before memory is taken for its rows. */
    public static Source inFile(Path file, long start, long length) throws IOException {
        if (start < 0 || length < 0 || length > Files.size(file) - start) {
            throw new EOFException(
                    file.getFileName() + " has " + Files.size(file) + " of " + (start + length) + " bytes");
        }
        Source whole = () -> Files.newInputStream(file);
        return whole.from(start);
    }

    @Override
    public List<Column> columns() {
        return fields.stream().map(Field::column).toList();
    }

    @Override
    public long mostRows() {
        return rows;
    }

    @Override
    public int read(List<Target> targets, int limit) throws IOException {
        int count = (int) Math.min(rows, limit);
        int blockRows = Math.max(1, BLOCK_BYTES / rowBytes);
        ByteBuffer block = ByteBuffer.allocate(blockRows * rowBytes);
        List<Field> wanted = targets.stream().map(this::field).toList();
        try (InputStream stream = source.open()) {
            for (int first = 0; first < count; first += blockRows) {
                int held = Math.min(blockRows, count - first);
                if (stream.readNBytes(block.array(), 0, held * rowBytes) < held * rowBytes) {
                    throw new EOFException("it ends before row " + (first + held) + " of " + rows);
                }
                for (int i = 0; i < targets.size(); i++) {
                    NumberType type = wanted.get(i).type();
                    int offset = wanted.get(i).offset() + targets.get(i).component() * type.bytes();
                    Sink sink = targets.get(i).sink();
                    for (int row = 0; row < held; row++) {
                        sink.put(first + row, type.get(block, row * rowBytes + offset));
                    }
                }
            }
        }
        return count;
    }

    private Field field(Target target) {
        return fields.stream()
                .filter(field -> field.column().name().equals(target.column()))
                .findFirst()
                .orElseThrow();
    }
}
