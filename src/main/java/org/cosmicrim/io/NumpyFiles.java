package org.cosmicrim.io;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.cosmicrim.BadInputException;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.table.Records;
import org.cosmicrim.io.table.Table;

/** NumPy's .npy files and .npz archives. In a .npy file our keywords follow the array, where NumPy does not look. */
final class NumpyFiles {
    private static final int MOST_KEYWORD_BYTES = 1 << 20;

    private NumpyFiles() {}

    /** The array of a .npy file, and our keywords if we wrote it. */
    record Single(StoredArray array, Keywords keywords) {
        static Single of(Path file) throws IOException {
            Records.Source whole = Records.inFile(file, 0, 0);
            NumpyHeader header = NumpyHeader.read(whole);
            String type = header.type();
            StoredArray array = header.array("", whole)
                    .orElseThrow(() -> new BadInputException(
                            "the array holds '" + type + "'; save it as real numbers, such as float32"));
            long end =
                    header.start() + array.elements().rows() * array.elements().rowBytes();
            ByteBuffer rest = FileAccess.littleEndian(file, end, (int)
                    Math.max(0, Math.min(MOST_KEYWORD_BYTES, Files.size(file) - end)));
            Keywords keywords =
                    Keywords.parse(StandardCharsets.UTF_8.decode(rest).toString());
            return new Single(array, keywords.isOurs() ? keywords : new Keywords());
        }
    }

    static Contents read(Path file, ReadingChoices choices) throws IOException {
        Single single = Single.of(file);
        if (single.array().isVolume()) {
            return new Contents.Cube(
                    "NumPy, indexed [x, y, z]",
                    single.array().toVolume(single.keywords(), choices.side()),
                    single.keywords());
        }
        if (!single.array().isMatrix() && !single.array().structured()) {
            throw new BadInputException(
                    "the array has shape " + single.array().shape() + "; give a 3D volume, or a row for each halo");
        }
        return new ArrayTree(List.of(single.array()), Map.of()).contents("NumPy", "", choices, "");
    }

    /** An archive's arrays of up to three numbers serve as its attributes. */
    static Contents readArchive(Path file, ReadingChoices choices) throws IOException {
        Map<String, String> attributes = new HashMap<>();
        ArrayTree tree = new ArrayTree(new ArrayList<>(), Map.of("", attributes));
        List<String> names;
        try (ZipFile zip = new ZipFile(file.toFile())) {
            names = zip.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(".npy"))
                    .toList();
        }
        for (String name : names) {
            Records.Source entry = () -> open(file, name);
            StoredArray array = NumpyHeader.read(entry)
                    .array(name.replaceFirst("\\.npy$", ""), entry)
                    .orElse(null);
            if (array != null && !array.structured() && array.elements().rows() <= 3) {
                StringJoiner numbers = new StringJoiner(" ");
                array.elements()
                        .read(
                                List.of(new Table.Target(
                                        array.elements().columns().get(0).name(),
                                        0,
                                        (row, value) -> numbers.add(String.valueOf(value)))),
                                3);
                attributes.put(array.path(), numbers.toString());
            } else if (array != null) {
                tree.arrays().add(array);
            }
        }
        return tree.contents("NumPy archive", tree.choose(choices), choices, "");
    }

    private static InputStream open(Path archive, String name) throws IOException {
        ZipFile zip = new ZipFile(archive.toFile());
        return new BufferedInputStream(zip.getInputStream(zip.getEntry(name))) {
            @Override
            public void close() throws IOException {
                zip.close();
            }
        };
    }

    static void write(Volume volume, OutputStream stream) throws IOException {
        Grid grid = volume.box().grid();
        stream.write(NumpyHeader.of(grid));
        int sheet = grid.ny() * grid.nz();
        ByteBuffer bytes = ByteBuffer.allocate(sheet * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int first = 0; first < grid.cells(); first += sheet) {
            for (int i = 0; i < sheet; i++) {
                bytes.putFloat(i * Float.BYTES, volume.values()[StoredArray.cellAt(first + i, grid)]);
            }
            stream.write(bytes.array());
        }
        stream.write(Keywords.of(volume).toText().getBytes(StandardCharsets.UTF_8));
    }
}
