package org.cosmicrim.io.table;

import java.io.IOException;
import java.util.List;
import org.cosmicrim.BadInputException;

/** Tables end to end, as the chunks of one catalogue are. */
public record ChainedTable(List<? extends Table> parts) implements Table {
    @Override
    public List<Column> columns() {
        return parts.stream()
                .map(Table::columns)
                .filter(columns -> !columns.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    @Override
    public long mostRows() throws IOException {
        long rows = 0;
        for (Table part : parts) {
            rows += part.mostRows();
        }
        return rows;
    }

    @Override
    public boolean isLarge() throws IOException {
        return parts.size() > 64 || parts.get(0).isLarge() || mostRows() > 1_000_000;
    }

    @Override
    public int read(List<Target> targets, int limit) throws IOException {
        int rows = 0;
        for (int i = 0; i < parts.size() && rows < limit; i++) {
            Table part = parts.get(i);
            if (part.columns().isEmpty()) {
                continue; // a chunk without halos
            }
            if (!targets.stream()
                    .map(Target::column)
                    .allMatch(name -> part.columns().stream()
                            .anyMatch(column -> column.name().equals(name)))) {
                throw new BadInputException(
                        "chunk " + i + " lacks columns that the first has; give the chunks of one catalogue");
            }
            int before = rows;
            rows += part.read(
                    targets.stream()
                            .map(target -> target.withSink(
                                    (row, value) -> target.sink().put(before + row, value)))
                            .toList(),
                    limit - rows);
        }
        return rows;
    }
}
