package org.cosmicrim.io;

import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.object.datatype.CompoundDataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.cosmicrim.io.table.Column;
import org.cosmicrim.io.table.NumberType;
import org.cosmicrim.io.table.Records;

/** The data frames that pandas writes to HDF5, in its fixed and table formats. */
final class PandasFrames {
    /** A name in a list that was pickled with protocol 0. The list is matched as text, so nothing in it runs. */
    private static final Pattern PICKLED_NAME = Pattern.compile("(?m)^a?(?:V(.*)|S'(.*)')$");

    private PandasFrames() {}

    static boolean isFrame(Map<String, String> groupAttributes) {
        return Set.of("frame", "frame_table").contains(groupAttributes.getOrDefault("pandas_type", ""));
    }

    /** Returns the numeric columns, as arrays of records that all have the given path. */
    static List<StoredArray> readColumns(Group frame, String path) throws IOException {
        Map<String, Node> children = frame.getChildren();
        if (children.get("table") instanceof Dataset table
                && table.getDataType() instanceof CompoundDataType compound) {
            List<Records.Field> fields = Hdf5Files.fields(compound).stream()
                    .flatMap(field -> splitField(
                            field, readPickledNames(table, field.column().name()))
                            .stream())
                    .toList();
            return List.of(createArray(path + "/table", table, compound.getSize(), fields));
        }
        List<StoredArray> blocks = new ArrayList<>();
        for (int block = 0; children.get("block" + block + "_items") instanceof Dataset items; block++) {
            if (children.get("block" + block + "_values") instanceof Dataset values
                    && values.getDimensions().length == 2) {
                List<String> names = readLabels(items);
                Optional<NumberType> type = Hdf5Files.numberType(values.getDataType());
                if (type.isPresent() && values.getDimensions()[1] == names.size()) {
                    Records.Field whole = new Records.Field(new Column("", names.size(), ""), type.get(), 0);
                    blocks.add(
                            createArray(path, values, names.size() * type.get().bytes(), splitField(whole, names)));
                }
            }
        }
        return blocks;
    }

    /** Unnamed columns have labels from 0, and are numbered from 1 here. */
    private static List<String> readLabels(Dataset items) {
        Object labels = items.getData();
        return labels instanceof long[] numbers
                ? Arrays.stream(numbers)
                        .mapToObj(number -> String.valueOf(number + 1))
                        .toList()
                : labels instanceof String[] names ? List.of(names) : List.of();
    }

    private static List<String> readPickledNames(Dataset table, String fieldName) {
        return Optional.ofNullable(table.getAttribute(fieldName + "_kind")).stream()
                .flatMap(attribute ->
                        PICKLED_NAME.matcher(Hdf5Files.text(attribute)).results())
                .map(name -> Objects.requireNonNullElse(name.group(1), name.group(2)))
                .toList();
    }

    /** Returns a field for each name, or {@code field} itself unless there is a name for each of its numbers. */
    private static List<Records.Field> splitField(Records.Field field, List<String> names) {
        return names.size() != field.column().width()
                ? List.of(field)
                : IntStream.range(0, names.size())
                        .mapToObj(i -> new Records.Field(
                                Column.headed(names.get(i), 1, ""),
                                field.type(),
                                field.offset() + i * field.type().bytes()))
                        .toList();
    }

    private static StoredArray createArray(String path, Dataset dataset, int rowBytes, List<Records.Field> fields)
            throws IOException {
        long rowCount = dataset.getDimensionsAsLong()[0];
        return new StoredArray(
                path,
                List.of(rowCount),
                false,
                new Records(rowCount, rowBytes, fields, Hdf5Files.source(dataset)),
                true);
    }
}
