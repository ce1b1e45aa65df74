package org.cosmicrim.io.table;

import java.io.IOException;
import java.util.List;

/** A matrix that is stored a column at a time. {@code values} has a row for each of its numbers. */
public record Planes(List<Column> columns, long mostRows, Records values) implements Table {
    @Override
    public int read(List<Target> targets, int limit) throws IOException {
        int rows = (int) Math.min(limit, mostRows);
        Records.Field field = values.fields().get(0);
        for (Target target : targets) {
            long start = target.position(columns) * mostRows * field.type().bytes();
            Records plane = Records.of(
                    rows, field.column(), field.type(), values.source().from(start));
            plane.read(List.of(new Target(field.column().name(), 0, target.sink())), rows);
        }
        return rows;
    }
}
