package org.cosmicrim.io;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import nom.tam.fits.BinaryTable;
import nom.tam.fits.NullDataHDU;
import nom.tam.fits.TableHDU;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Catalogue;

/** Writes halo catalogues as FITS tables: columns X, Y and Z, and perhaps VX, VY, VZ and MASS. */
final class FitsTables {
    private FitsTables() {}

    static void write(Catalogue catalogue, OutputStream stream) throws IOException {
        record Column(String name, String unit, Object values) {}
        List<Column> columns = new ArrayList<>();
        int count = catalogue.count();
        for (Axis axis : Axis.values()) {
            columns.add(new Column(
                    axis.name(),
                    Keywords.UNIT,
                    Arrays.copyOfRange(catalogue.positions(), axis.index() * count, (axis.index() + 1) * count)));
        }
        float[] velocities = catalogue.velocities();
        for (int axis = 0; velocities != null && axis < 3; axis++) {
            columns.add(new Column(
                    "V" + "XYZ".charAt(axis),
                    "km/s",
                    Arrays.copyOfRange(velocities, axis * count, (axis + 1) * count)));
        }
        Optional.ofNullable(catalogue.masses()).ifPresent(masses -> columns.add(new Column("MASS", "Msun/h", masses)));
        TableHDU<?> table = BinaryTable.fromColumnMajor(
                        columns.stream().map(Column::values).toArray())
                .toHDU();
        for (int i = 0; i < columns.size(); i++) {
            table.setColumnName(i, columns.get(i).name(), null);
            table.setColumnMeta(i, "TUNIT", columns.get(i).unit(), null, true);
        }
        FitsFiles.write(Keywords.of(catalogue), List.of(new NullDataHDU(), table), stream);
    }
}
