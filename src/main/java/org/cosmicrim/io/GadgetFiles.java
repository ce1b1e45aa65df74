package org.cosmicrim.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.cosmicrim.BadInputException;
import org.cosmicrim.io.table.ChainedTable;
import org.cosmicrim.io.table.Table;

/** HDF5 files, with the conventions of Gadget, Arepo and IllustrisTNG where their header is present. */
final class GadgetFiles {
    static final Pattern CHUNK = Pattern.compile("(?i).*\\.(\\d{1,6})\\.(?:hdf5|h5)");

    private GadgetFiles() {}

    static Contents read(Path file, ReadingChoices choices) throws IOException {
        ArrayTree own = Hdf5Files.tree(file);
        if (VelociraptorFiles.matches(own)) {
            return VelociraptorFiles.read(file, own);
        }
        Keywords header = own.keywords("");
        Optional<Long> groups = count(header, "ngroupstotal");
        long stated = count(header, "numfiles", "numfilespersnapshot").orElse(1L);
        String share = groups.map(
                        total -> Chunks.share(count(header, "ngroupsthisfile").orElse(0L), total))
                .orElse("");
        List<ArrayTree> trees = new ArrayList<>();
        for (Path chunk : Chunks.of(file, CHUNK, Math.max(1, stated), share)) {
            trees.add(chunk.equals(file) ? own : FileAccess.read(chunk, "an HDF5 file", Hdf5Files::tree));
        }
        ArrayTree first = trees.stream()
                .filter(tree -> !tree.arrays().isEmpty())
                .findFirst()
                .orElse(own);
        String path = first.choose(choices);
        // Groups hold a·v, particles v/√a, and subhalos the peculiar velocity itself.
        String velocity = path.equals("Group") ? "a km/s" : path.startsWith("PartType") ? "km/s/sqrt(a)" : "km/s";
        String format = groups.isPresent() ? "Gadget or Arepo HDF5" : "HDF5";
        Contents contents = first.contents(
                trees.size() > 1 ? format + " in " + trees.size() + " chunks" : format, path, choices, velocity);
        if (!(contents instanceof Contents.Rows rows)) {
            return contents;
        }
        if (trees.stream()
                        .map(tree -> Aliases.redshift(tree.keywords("")))
                        .distinct()
                        .count()
                > 1) {
            throw new BadInputException("the chunks have different redshifts; give the chunks of one catalogue");
        }
        Table whole =
                new ChainedTable(trees.stream().map(tree -> tree.table(path)).toList());
        if (path.equals("Group") && groups.isPresent()) {
            Chunks.checkTotal(whole, groups.get());
        }
        return new Contents.Rows(rows.format(), whole, rows.keywords(), rows.units());
    }

    private static Optional<Long> count(Keywords header, String... names) {
        return Aliases.first(header, names).map(Math::round);
    }
}
