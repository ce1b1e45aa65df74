package org.cosmicrim.io.table;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A table in text, whose columns take up its cells in order. */
public final class DelimitedTable implements Table {
    private static final long LARGE_BYTES = 8 << 20;

    private final Path file;
    private final List<Column> columns;
    private long mostRows = -1;

    public DelimitedTable(Path file, List<Column> columns) {
        this.file = file;
        this.columns = columns;
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public long mostRows() throws IOException {
        if (mostRows < 0) {
            try (TextRows rows = new TextRows(file)) {
                mostRows = TextRows.countLines(file) - rows.above().size();
            }
        }
        return mostRows;
    }

    @Override
    public boolean isLarge() throws IOException {
        return Files.size(file) > (TextRows.isGzipped(file) ? LARGE_BYTES / 3 : LARGE_BYTES);
    }

    @Override
    public int read(List<Target> targets, int limit) throws IOException {
        int[] cells =
                targets.stream().mapToInt(target -> target.position(columns)).toArray();
        Target[] targetArray = targets.toArray(Target[]::new);
        int row = 0;
        try (TextRows rows = new TextRows(file)) {
            for (; rows.next() && row < limit; row++) {
                for (int i = 0; i < cells.length; i++) {
                    Target target = targetArray[i];
                    target.sink()
                            .put(row, target.lenient() ? rows.cells().parseLeniently(cells[i]) : rows.number(cells[i]));
                }
            }
        }
        return row;
    }
}
