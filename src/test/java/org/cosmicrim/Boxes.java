package org.cosmicrim;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import nom.tam.fits.BinaryTable;
import nom.tam.fits.BinaryTableHDU;
import nom.tam.fits.Fits;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Volume;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.task.Sample;

/** Variations on the sample box, and catalogues written as another program would write them. */
public final class Boxes {
    private Boxes() {}

    public static Catalogue sample() {
        return DataFiles.readCatalogue(Sample.HALOS.file(), null);
    }

    /** The sample's columns X, Y, Z and MASS, for the rows that pass. */
    public static Map<String, float[]> columns(java.util.function.IntPredicate kept) {
        Catalogue sample = sample();
        float[] masses = sample.weights(Weighting.MASS);
        int[] rows = IntStream.range(0, sample.count()).filter(kept).toArray();
        Map<String, float[]> columns = new LinkedHashMap<>();
        for (int axis = 0; axis < 3; axis++) {
            int start = axis * sample.count();
            columns.put(
                    "XYZ".substring(axis, axis + 1),
                    Fixtures.tabulate(rows.length, i -> sample.positions()[start + rows[i]]));
        }
        columns.put("MASS", Fixtures.tabulate(rows.length, i -> 2e13 * masses[rows[i]]));
        return columns;
    }

    public static Path write(Path file, Map<String, float[]> columns, Map<String, Object> keywords) {
        try (Fits fits = new Fits()) {
            BinaryTableHDU table =
                    BinaryTable.fromColumnMajor(columns.values().toArray()).toHDU();
            int index = 0;
            for (String name : columns.keySet()) {
                table.setColumnName(index++, name, null);
            }
            keywords.forEach((key, value) -> {
                if (value instanceof Number number) {
                    table.getHeader().addValue(key, number, null);
                } else {
                    table.getHeader().addValue(key, value.toString(), null);
                }
            });
            fits.addHDU(table);
            fits.write(file.toFile());
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A corner of the sample, 100 Mpc/h and 16 cells wide, as a training pair. Returns the catalogue. */
    public static Path corner(Path folder, int number) {
        Catalogue sample = sample();
        float[] at = sample.positions();
        int n = sample.count();
        Map<String, float[]> columns =
                columns(i -> (int) (at[i] / 100) == number && at[n + i] < 100 && at[2 * n + i] < 100);
        columns.replaceAll((name, values) -> Arrays.copyOf(values, 700 + number));
        float[] whole =
                ReadingChoices.ofBox(null).readVolume(Sample.INITIAL.file()).values();
        float[] cut = Fixtures.tabulate(4096, i -> whole[(i / 256 * 64 + i / 16 % 16) * 64 + i % 16 + 16 * number]);
        Volume truth = new Volume(cut, Box.cube(16, 100), Description.UNKNOWN);
        DataFiles.write(truth.rescaled(1, -truth.statistics().getAverage()), folder.resolve(number + "-initial.fits"));
        return write(folder.resolve(number + "-halos.fits"), columns, Map.of("BOXSIZE", 100));
    }
}
