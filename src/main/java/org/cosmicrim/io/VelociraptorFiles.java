package org.cosmicrim.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.cosmicrim.io.table.ChainedTable;
import org.cosmicrim.io.table.Table;
import org.cosmicrim.io.table.Units;

/** VELOCIraptor's .properties files in HDF5, which have their header in the root's attributes. */
final class VelociraptorFiles {
    /** The name of a properties file in any of VELOCIraptor's output formats. */
    static final Pattern NAME = Pattern.compile("(?s)(.*)\\.properties(?:\\.\\d{1,6})?");

    private static final Pattern CHUNK = Pattern.compile("(?s).*\\.properties\\.(\\d{1,6})");
    private static final List<String> SIMULATION_GROUPS = List.of("Configuration", "SimulationInfo", "UnitInfo", "");

    private VelociraptorFiles() {}

    static boolean matches(ArrayTree tree) {
        return tree.attributes().getOrDefault("", Map.of()).containsKey("Comoving_or_Physical");
    }

    static Contents.Rows read(Path file, ArrayTree tree) throws IOException {
        Keywords header = readHeader(file, tree);
        // Comoving output is in units of h. Physical output has neither the scale factor nor h divided out.
        boolean comoving = Aliases.first(header, "comovingorphysical").orElse(0.0) != 0;
        String suffix = comoving ? "/h" : "";
        Units units = new Units(
                Aliases.first(header, "lengthunittokpc")
                        .map(kpc -> CodeUnits.spelled(kpc / 1e3, "Mpc" + suffix) + (comoving ? "" : " (physical)"))
                        .orElse(""),
                Aliases.first(header, "massunittosolarmass")
                        .map(mass -> CodeUnits.spelled(mass, "Msun" + suffix))
                        .orElse(""),
                Aliases.first(header, "velocitytokms", "velocityunittokms")
                        .map(speed -> CodeUnits.spelled(speed, "km/s"))
                        .orElse(""));
        Aliases.first(header, "period")
                .filter(period -> period > 0)
                .ifPresent(period -> header.values().put("BOXSIZE", period));
        header.values().put(Keywords.BOX_UNIT, units.length());
        if (Aliases.first(header, "cosmologicalsim").orElse(1.0) != 0) {
            Aliases.first(header, "time")
                    .ifPresent(scaleFactor -> header.values().put("ScaleFactor", scaleFactor));
        }
        Table root = tree.table("");
        long chunkCount = readCount(root, "Num_of_files").orElse(1L);
        Optional<Long> totalCount = readCount(root, "Total_num_of_groups");
        String share = totalCount.isPresent() ? Chunks.share(root.mostRows(), totalCount.get()) : "";
        List<Table> tables = new ArrayList<>();
        for (Path chunk : Chunks.of(file, CHUNK, Math.max(1, chunkCount), share)) {
            Table table = chunk.equals(file)
                    ? root
                    : FileAccess.read(chunk, "an HDF5 file", Hdf5Files::tree).table("");
            if (readCount(table, "Num_of_groups").orElse(1L) > 0) {
                tables.add(table);
            }
        }
        Table whole = new ChainedTable(tables);
        if (totalCount.isPresent()) {
            Chunks.checkTotal(whole, totalCount.get());
        }
        return new Contents.Rows(
                "VELOCIraptor" + (chunkCount > 1 ? ", in " + chunkCount + " chunks" : ""),
                whole,
                Aliases.completed(header),
                units);
    }

    /** The root's Period and Time take precedence. Early versions have the cosmology only in a .siminfo file. */
    private static Keywords readHeader(Path file, ArrayTree tree) throws IOException {
        Path simulationInfo = file.resolveSibling(
                NAME.matcher(String.valueOf(file.getFileName())).replaceFirst("$1") + ".siminfo");
        Keywords header = Files.isRegularFile(simulationInfo)
                ? Aliases.statedIn(
                        FileAccess.readHeaderText(simulationInfo).lines().toList())
                : new Keywords();
        SIMULATION_GROUPS.forEach(
                group -> header.values().putAll(tree.attributes().getOrDefault(group, Map.of())));
        return header;
    }

    /** Counts are stored as arrays of one element. */
    private static Optional<Long> readCount(Table table, String name) throws IOException {
        if (table.columns().stream().noneMatch(column -> column.name().equals(name))) {
            return Optional.empty();
        }
        long[] count = new long[1];
        table.read(List.of(new Table.Target(name, 0, (row, value) -> count[0] = (long) value)), 1);
        return Optional.of(count[0]);
    }
}
