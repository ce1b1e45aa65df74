package org.cosmicrim.io.table;

import java.io.IOException;
import java.util.List;
import org.cosmicrim.BadInputException;

/** Tables side by side, as the arrays of one group are. Those that are read must be equally long. */
public record JoinedTable(List<? extends Table> parts) implements Table {
    @Override
    public List<Column> columns() {
        return parts.stream().flatMap(part -> part.columns().stream()).toList();
    }

    @Override
    public long mostRows() throws IOException {
        long most = 0;
        for (Table part : parts) {
            most = Math.max(most, part.mostRows());
        }
        return most;
    }

    @Override
    public int read(List<Target> targets, int limit) throws IOException {
        long rows = -1;
        for (Table part : parts) {
            List<String> names = part.columns().stream().map(Column::name).toList();
            List<Target> own = targets.stream()
                    .filter(target -> names.contains(target.column()))
                    .toList();
            if (own.isEmpty()) {
                continue;
            }
            if (rows >= 0 && part.mostRows() != rows) {
                throw new BadInputException("column " + own.get(0).column() + " has " + part.mostRows()
                        + " rows and another " + rows + "; give columns of one length");
            }
            rows = part.mostRows();
            part.read(own, limit);
        }
        return (int) Math.min(limit, rows);
    }
}
