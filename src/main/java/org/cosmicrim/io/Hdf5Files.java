package org.cosmicrim.io;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.api.WritableDataset;
import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.exceptions.HdfException;
import io.jhdf.exceptions.UnsupportedHdfException;
import io.jhdf.object.datatype.ArrayDataType;
import io.jhdf.object.datatype.BitField;
import io.jhdf.object.datatype.CompoundDataType;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.EnumDataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.jhdf.object.datatype.OrderedDataType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.table.Column;
import org.cosmicrim.io.table.NumberType;
import org.cosmicrim.io.table.Records;

/** The arrays and attributes of HDF5 files, and volumes written as one array. */
final class Hdf5Files {
    private static final String VOLUME = "field";
    private static final int DEEPEST_GROUP = 4;
    private static final Pattern MISSING_FILTER =
            Pattern.compile("filter is not available: name='([\\w -]*).*' id=(\\d+)");

    static {
        // Plain ImageJ has no SLF4J provider, and SLF4J would say so when jHDF first logs.
        System.getProperties().putIfAbsent("slf4j.internal.verbosity", "ERROR");
    }

    private Hdf5Files() {}

    static ArrayTree tree(Path file) throws IOException {
        ArrayTree tree = new ArrayTree(new ArrayList<>(), new HashMap<>());
        try (HdfFile root = new HdfFile(file)) {
            Records.inFile(file, 0, root.getHdfBackingStorage().getSuperblock().getEndOfFileAddress());
            add(root, "", 0, tree);
        } catch (HdfException e) {
            throw explainFailure(e);
        }
        return tree;
    }

    /** Tells valid HDF5 that the library cannot read from damage. */
    private static RuntimeException explainFailure(HdfException failure) {
        String cause = FileAccess.rootCause(failure);
        Matcher filter = MISSING_FILTER.matcher(cause);
        if (filter.find()) {
            return new BadInputException(
                    "an array is compressed by HDF5 filter " + filter.group(2) + " ("
                            + Keywords.printable(filter.group(1))
                            + "), and only gzip, LZF, LZ4 and bitshuffle are read; convert the file with 'h5repack -f GZIP=4 IN OUT'"
                            + " where that filter is installed, or save it again with gzip",
                    failure);
        }
        if (cause.startsWith("Virtual storage")) {
            return new BadInputException(
                    "the file has virtual datasets, which are not read; name one of the files that they refer to,"
                            + " or copy the arrays into a new file with h5py",
                    failure);
        }
        return cause.startsWith("Unrecognized datatype version")
                ? new BadInputException(
                        "this uses a type of HDF5's newest layout, or is damaged; write it without libver='latest'",
                        failure)
                : failure;
    }

    /** Links are not followed, so that reading one file never opens another. */
    private static void add(Node node, String path, int depth, ArrayTree tree) throws IOException {
        Map<String, String> attributes = new LinkedHashMap<>();
        node.getAttributes().forEach((name, attribute) -> attributes.put(name, text(attribute)));
        tree.attributes().put(path, attributes);
        if (node instanceof Group frame && PandasFrames.isFrame(attributes)) {
            tree.arrays().addAll(PandasFrames.readColumns(frame, path));
        } else if (node instanceof Group group && depth < DEEPEST_GROUP) {
            for (Node child : new TreeMap<>(group.getChildren()).values()) {
                if (child instanceof Dataset scalar && scalar.isScalar() && !scalar.isEmpty()) {
                    attributes.put(child.getName(), text(scalar.getData()));
                } else if (!child.isLink()) {
                    add(child, (path.isEmpty() ? "" : path + "/") + child.getName(), depth + 1, tree);
                }
            }
        } else if (node instanceof Dataset dataset && dataset.getSize() > 0) {
            String unit = Stream.of("unit", "units", "Unit", "Units")
                    .map(attributes::get)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse("");
            List<Long> shape =
                    Arrays.stream(dataset.getDimensionsAsLong()).boxed().toList();
            Optional<NumberType> type = numberType(dataset.getDataType());
            if (dataset.getDataType() instanceof CompoundDataType compound) {
                Records records = new Records(dataset.getSize(), compound.getSize(), fields(compound), source(dataset));
                tree.arrays().add(new StoredArray(path, shape, false, records, true));
            } else if (type.isPresent()) {
                tree.arrays().add(StoredArray.of(path, shape, false, type.get(), unit, source(dataset)));
            }
        }
    }

    static List<Records.Field> fields(CompoundDataType compound) {
        List<Records.Field> fields = new ArrayList<>();
        for (CompoundDataType.CompoundDataMember member : compound.getMembers()) {
            DataType whole = member.getDataType();
            numberType(whole instanceof ArrayDataType vector ? vector.getBaseType() : whole)
                    .ifPresent(type -> fields.add(new Records.Field(
                            Column.headed(member.getName(), whole.getSize() / type.bytes(), ""),
                            type,
                            member.getOffset())));
        }
        return fields;
    }

    /** h5py stores booleans as enumerations, and PyTables as bit fields. */
    static Optional<NumberType> numberType(DataType type) {
        if (type instanceof EnumDataType enumeration) {
            return numberType(enumeration.getBaseType());
        }
        String kind = type instanceof FloatingPoint
                ? "f"
                : type instanceof BitField
                        ? "u"
                        : type instanceof FixedPoint integer ? integer.isSigned() ? "i" : "u" : "?";
        boolean big = type instanceof OrderedDataType ordered
                && ordered.getByteOrder().equals(ByteOrder.BIG_ENDIAN);
        return NumberType.parse((big ? ">" : "<") + kind + type.getSize());
    }

    /** A contiguous array is streamed; any other is unpacked whole. */
    static Records.Source source(Dataset dataset) throws IOException {
        Path file = dataset.getFileAsPath();
        String path = dataset.getPath();
        if (dataset instanceof ContiguousDataset contiguous && !dataset.isEmpty()) {
            return Records.inFile(
                    file,
                    dataset.getHdfFile().getUserBlockSize() + contiguous.getDataAddress(),
                    dataset.getSizeInBytes());
        }
        return () -> {
            try (HdfFile root = new HdfFile(file)) {
                DatasetBase packed = (DatasetBase) root.getDatasetByPath(path);
                if (packed.isEmpty() || packed.getSizeInBytes() > Integer.MAX_VALUE) {
                    throw new BadInputException(path
                            + (packed.isEmpty()
                                    ? " was never filled; write it again"
                                    : " is chunked and over 2 GB; store it contiguously"));
                }
                FileAccess.checkMemory(packed.getSizeInBytes(), "the values of " + path);
                ByteBuffer buffer = packed.getDataBuffer();
                if (!buffer.hasArray()) {
                    buffer = ByteBuffer.allocate(buffer.remaining()).put(buffer).flip();
                }
                return new ByteArrayInputStream(
                        buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining());
            } catch (HdfException e) {
                throw explainFailure(e);
            }
        };
    }

    static String text(Attribute attribute) {
        try {
            return attribute.isEmpty() || attribute.getSize() > 10_000 ? "" : text(attribute.getData());
        } catch (UnsupportedHdfException exotic) { // no attribute that we use has such a type
            return "";
        }
    }

    /** Numbers are joined by spaces, and strings by line ends. */
    private static String text(Object data) {
        return data.getClass().isArray()
                ? IntStream.range(0, Array.getLength(data))
                        .mapToObj(i -> text(Array.get(data, i)))
                        .collect(Collectors.joining(data instanceof String[] ? "\n" : " "))
                : data.toString();
    }

    /** Returns the keywords of a volume under the name that we give it, or empty if the file has other arrays too. */
    static Optional<Keywords> readSoleVolumeKeywords(Path file) throws IOException {
        return Optional.of(tree(file))
                .filter(tree -> tree.attributes().keySet().equals(Set.of("", VOLUME)))
                .map(tree -> tree.keywords(VOLUME));
    }

    static void write(Volume volume, Path file) throws IOException {
        Grid grid = volume.box().grid();
        float[][][] values = new float[grid.nx()][grid.ny()][grid.nz()];
        for (int i = 0; i < grid.cells(); i++) {
            values[i % grid.nx()][i / grid.nx() % grid.ny()][i / grid.nx() / grid.ny()] = volume.values()[i];
        }
        Keywords keywords = Keywords.of(volume);
        try (WritableHdfFile root = HdfFile.write(file)) {
            WritableDataset array = root.putDataset(VOLUME, values);
            keywords.values().forEach(array::putAttribute);
            if (!keywords.history().isEmpty()) {
                array.putAttribute("HISTORY", keywords.history().toArray(String[]::new));
            }
        } catch (HdfException e) {
            throw new IOException(e);
        }
    }
}
