package org.cosmicrim.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.cosmicrim.io.table.ChainedTable;
import org.cosmicrim.io.table.Column;
import org.cosmicrim.io.table.JoinedTable;
import org.cosmicrim.io.table.NumberType;
import org.cosmicrim.io.table.Records;
import org.cosmicrim.io.table.Table;
import org.cosmicrim.io.table.Units;

/** The friends-of-friends tables of the Quijote simulations, group_tab_NNN.N. */
final class QuijoteFiles {
    static final Pattern CHUNK = Pattern.compile(".*group_tab_\\d+\\.(\\d{1,6})");

    private static final int HEADER_BYTES = 24;
    private static final int ROW_BYTES = 84;
    private static final double SIDE = 1000;

    /** {@code directoryName} matches the name that Quijote's archive gives a directory of the set. */
    private record SimulationSet(String name, String directoryName, List<Double> redshiftBySnapshot) {}

    /** In order of precedence, since a BSQ or ODD directory may be inside one with a general name. */
    private static final List<SimulationSet> SETS = List.of(
            new SimulationSet(
                    "BSQ",
                    "(?i)(quijote.)?BSQ([^a-z].*)?",
                    List.of(6.0, 5.0, 4.0, 3.0, 2.0, 1.5, 1.0, 0.7, 0.5, 0.2, 0.0)),
            new SimulationSet("ODD", "(?i)(quijote.)?ODD(_[pm])?", List.of(1.0, 0.0)),
            new SimulationSet(
                    "standard",
                    "fiducial(_ZA|_HR|_LR)?|(nw_)?latin_hypercube(_HR|_nwLH)?|(Om|Ob2?|h|ns|s8|w|Mnu|DC)_(p{1,3}|m)",
                    List.of(3.0, 2.0, 1.0, 0.5, 0.0)));

    private static final NumberType FLOAT = new NumberType('f', 4, ByteOrder.LITTLE_ENDIAN);

    private QuijoteFiles() {}

    /** The files state neither box nor redshift. Every set has one box size, but they number their snapshots differently. */
    static Contents.Rows read(Path file, ReadingChoices choices) throws IOException {
        ByteBuffer header = checkedHeader(file);
        List<Table> tables = new ArrayList<>();
        for (Path chunk : Chunks.of(file, CHUNK, header.getInt(20), Chunks.share(header.getInt(0), header.getInt(4)))) {
            tables.add(table(chunk));
        }
        Table whole = new ChainedTable(tables);
        Chunks.checkTotal(whole, header.getInt(4));
        Keywords keywords = new Keywords();
        keywords.putInferred("BOXSIZE", SIDE, "Quijote's box size");
        keywords.values().put(Keywords.BOX_UNIT, Keywords.UNIT);
        int snapshot = Integer.parseInt(String.valueOf(file.getFileName()).replaceFirst(".*_(\\d+)\\.\\d+", "$1"));
        if (choices.redshift() == null) {
            SimulationSet set = findSet(file, snapshot);
            keywords.putInferred(
                    "REDSHIFT",
                    set.redshiftBySnapshot().get(snapshot),
                    "snapshot " + snapshot + " of Quijote's " + set.name() + " set, which the path names");
        }
        return new Contents.Rows(
                "Quijote FoF, snapshot " + snapshot + ", in " + tables.size() + " chunks",
                whole,
                keywords,
                Units.UNKNOWN);
    }

    private static SimulationSet findSet(Path file, int snapshot) {
        List<String> directories = new ArrayList<>();
        Stream.of(file.toAbsolutePath(), FileAccess.identity(file))
                .forEach(path -> path.forEach(name -> directories.add(name.toString())));
        Predicate<SimulationSet> hasSnapshot =
                set -> snapshot < set.redshiftBySnapshot().size();
        return SETS.stream()
                .filter(set -> directories.stream().anyMatch(name -> name.matches(set.directoryName())))
                .findFirst()
                .filter(hasSnapshot)
                .orElseThrow(() ->
                        new BadInputException(
                                "the file states no redshift, and the path does not tell which of Quijote's sets has this snapshot "
                                        + snapshot
                                        + SETS.stream()
                                                .filter(hasSnapshot)
                                                .map(set -> ", at z = "
                                                        + Numbers.brief(set.redshiftBySnapshot()
                                                                .get(snapshot)) + " in the " + set.name() + " set")
                                                .collect(Collectors.joining())
                                        + "; give the redshift (--redshift)"));
    }

    /** Groups here, groups in all, members here, members in all (eight bytes), and files. */
    private static ByteBuffer checkedHeader(Path file) throws IOException {
        ByteBuffer header = FileAccess.littleEndian(file, 0, HEADER_BYTES);
        long rows = header.getInt(0);
        // Runs with gas add a column or two at the end.
        if (header.getInt(20) < 1
                || IntStream.of(0, 4, 8)
                        .noneMatch(extra -> HEADER_BYTES + rows * (ROW_BYTES + extra)
                                == file.toFile().length())) {
            throw new IOException(file.getFileName() + " has " + Files.size(file) + " bytes for " + rows + " halos");
        }
        return header;
    }

    /** Whole columns follow each other: length, offset, mass, position, velocity, and more. */
    private static Table table(Path file) throws IOException {
        long rows = checkedHeader(file).getInt(0);
        List<Records> columns = new ArrayList<>();
        long at = HEADER_BYTES + 8 * rows;
        for (Column column : List.of(
                new Column("GroupMass", 1, "1e10 Msun/h"),
                new Column("GroupPos", 3, "kpc/h"),
                new Column("GroupVel", 3, "a km/s"))) {
            long length = rows * column.width() * FLOAT.bytes();
            columns.add(Records.of(rows, column, FLOAT, Records.inFile(file, at, length)));
            at += length;
        }
        return new JoinedTable(columns);
    }
}
