package org.cosmicrim.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cosmicrim.BadInputException;
import org.cosmicrim.io.table.ChainedTable;
import org.cosmicrim.io.table.Column;
import org.cosmicrim.io.table.NumberType;
import org.cosmicrim.io.table.Records;
import org.cosmicrim.io.table.Units;

/** Pinocchio's group catalogues: the header of those in text, and the binary ones of version 5. */
final class PinocchioFiles {
    static final Pattern CHUNK = Pattern.compile(".*\\.catalog\\.out\\.(\\d{1,6})(?:\\.gz)?");

    private static final Pattern COLUMN =
            Pattern.compile("#\\s*(\\d+)(?:\\s*-\\s*(\\d+))?\\)\\s*([^(]+)(?:\\((.*)\\))?.*");
    private static final Pattern REDSHIFT = Pattern.compile("pinocchio\\.(\\d+\\.\\d+)\\.");
    private static final NumberType FLOAT = new NumberType('f', 4, ByteOrder.LITTLE_ENDIAN);

    /** An eight-byte name comes first, and the initial position last. */
    private static final List<Records.Field> FIELDS = List.of(
            new Records.Field(new Column("mass", 1, ""), FLOAT, 8),
            new Records.Field(new Column("final position", 3, ""), FLOAT, 12),
            new Records.Field(new Column("velocity", 3, "km/s"), FLOAT, 24));

    private PinocchioFiles() {}

    /** From lines such as "# 6- 8) final position (Mpc/h)". */
    static List<Column> columns(List<String> header) {
        if (header.stream().anyMatch(line -> line.contains("Light Cone"))) {
            throw new BadInputException(
                    "this is a light cone on the sky; give a catalogue of a periodic box at one redshift");
        }
        return header.stream()
                .map(line -> COLUMN.matcher(line.strip()))
                .filter(Matcher::matches)
                .map(line -> new Column(
                        line.group(3).strip(),
                        line.group(2) == null
                                ? 1
                                : Integer.parseInt(line.group(2)) - Integer.parseInt(line.group(1)) + 1,
                        Objects.requireNonNullElse(line.group(4), "")))
                .toList();
    }

    static Contents.Rows readBinary(Path file) throws IOException {
        List<Records> blocks = new ArrayList<>();
        for (Path chunk : Chunks.of(file, CHUNK, 0, "")) {
            addBlocks(chunk, blocks);
        }
        Keywords keywords = new Keywords();
        REDSHIFT.matcher(String.valueOf(file.getFileName()))
                .results()
                .forEach(name -> keywords.putInferred("REDSHIFT", name.group(1), "from the file name"));
        return new Contents.Rows("Pinocchio, binary", new ChainedTable(blocks), keywords, readUnits(file));
    }

    /**
     * A binary catalogue is in Mpc/h with OutputInH100 and otherwise in Mpc, and does not state which. The header of the
     * mass function that Pinocchio writes beside it does.
     */
    private static Units readUnits(Path file) throws IOException {
        Path massFunction =
                file.resolveSibling(String.valueOf(file.getFileName()).replaceFirst("\\.catalog\\.out.*", ".mf.out"));
        String header = Files.isRegularFile(massFunction) ? FileAccess.readHeaderText(massFunction) : "";
        return header.contains("mass (Msun/h)")
                ? new Units("Mpc/h", "Msun/h", "")
                : header.contains("mass (Msun)") ? new Units("Mpc", "Msun", "") : Units.UNKNOWN;
    }

    /** Fortran records: the number of tasks and the length of a row, then each task's count and its rows. */
    private static void addBlocks(Path file, List<Records> blocks) throws IOException {
        ByteBuffer header = FileAccess.littleEndian(file, 0, 16);
        int rowBytes = header.getInt(8);
        if (rowBytes != 48 && rowBytes != 56) {
            throw new BadInputException(
                    "this is not the single-precision layout of Pinocchio 5; write the catalogue with CatalogInAscii");
        }
        long at = 16;
        for (int task = 0; task < header.getInt(4); task++) {
            long rows = FileAccess.littleEndian(file, at, 12).getInt(4);
            at += 12;
            if (rows != 0) {
                blocks.add(new Records(rows, rowBytes, FIELDS, Records.inFile(file, at + 4, rows * rowBytes + 4)));
                at += rows * rowBytes + 8;
            }
        }
        if (at != Files.size(file) || blocks.isEmpty()) {
            throw new IOException("its records end at byte " + at + " of " + Files.size(file));
        }
    }
}
