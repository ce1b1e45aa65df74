package org.cosmicrim.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.io.table.Column;
import org.cosmicrim.io.table.NumberType;
import org.cosmicrim.io.table.Records;

/** The header of a NumPy array, whose values begin at {@code start}. It is matched as text, so nothing in it runs. */
record NumpyHeader(String text, long start) {
    static final String MAGIC = "\u0093NUMPY";

    private static final int MOST_BYTES = 1 << 20;
    private static final Pattern TYPE = Pattern.compile("['\"]descr['\"]: *(?:['\"]([^'\"]*)['\"]|\\[(.*)])");
    private static final Pattern SHAPE = Pattern.compile("['\"]shape['\"]: *\\(([^)]*)\\)");
    private static final Pattern FORTRAN = Pattern.compile("['\"]fortran_order['\"]: *(True|False)");
    private static final Pattern FIELD =
            Pattern.compile("\\('([^']*)', *(?:'([<>|=]?([a-zA-Z])(\\d*))'(?:, *\\(([^)]*)\\))?\\))?");

    static NumpyHeader read(Records.Source source) throws IOException {
        try (InputStream stream = source.open()) {
            byte[] lead = stream.readNBytes(8);
            if (lead.length < 8 || !new String(lead, StandardCharsets.ISO_8859_1).startsWith(MAGIC)) {
                throw new IOException("it has no NumPy header");
            }
            NumberType size = new NumberType('u', lead[6] == 1 ? 2 : 4, ByteOrder.LITTLE_ENDIAN);
            int length = (int) Math.min(MOST_BYTES, size.get(ByteBuffer.wrap(stream.readNBytes(size.bytes())), 0));
            return new NumpyHeader(
                    new String(stream.readNBytes(length), StandardCharsets.UTF_8), 8L + size.bytes() + length);
        }
    }

    /** Of a version 1 file of float32, padded so that the values start at a multiple of 64 bytes. */
    static byte[] of(Grid grid) {
        String dictionary = "{'descr': '<f4', 'fortran_order': False, 'shape': (" + grid.nx() + ", " + grid.ny() + ", "
                + grid.nz() + "), }";
        int length = 118;
        return (MAGIC + "\1\0" + (char) length + "\0" + dictionary + " ".repeat(length - 1 - dictionary.length())
                        + "\n")
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    String type() throws IOException {
        return Objects.requireNonNullElse(find(TYPE).group(1), "nested or pickled records");
    }

    /** Empty unless it holds real numbers, or flat records. {@code whole} starts with this header. */
    Optional<StoredArray> array(String path, Records.Source whole) throws IOException {
        List<Long> shape = sides(find(SHAPE).group(1));
        boolean fortran = find(FORTRAN).group(1).equals("True");
        String description = find(TYPE).group(2);
        if (description == null) {
            return NumberType.parse(type())
                    .map(type -> StoredArray.of(path, shape, fortran, type, "", whole.from(start)));
        }
        List<Records.Field> fields = new ArrayList<>();
        int rowBytes = 0;
        for (MatchResult field : FIELD.matcher(description).results().toList()) {
            if (field.group(2) == null || field.group(4).isEmpty()) {
                return Optional.empty();
            }
            int width = Math.toIntExact(StoredArray.size(sides(Objects.requireNonNullElse(field.group(5), ""))));
            int offset = rowBytes;
            NumberType.parse(field.group(2))
                    .ifPresent(type ->
                            fields.add(new Records.Field(Column.headed(field.group(1), width, ""), type, offset)));
            rowBytes +=
                    width * Integer.parseInt(field.group(4)) * (field.group(3).equals("U") ? 4 : 1);
        }
        return Optional.of(new StoredArray(
                path, shape, false, new Records(StoredArray.size(shape), rowBytes, fields, whole.from(start)), true));
    }

    private MatchResult find(Pattern entry) throws IOException {
        return entry.matcher(text).results().findFirst().orElseThrow(() -> new IOException("its header is incomplete"));
    }

    private static List<Long> sides(String tuple) {
        return Pattern.compile("\\d+")
                .matcher(tuple)
                .results()
                .map(side -> Long.valueOf(side.group()))
                .toList();
    }
}
