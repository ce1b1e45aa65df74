package org.cosmicrim.io;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.io.table.JoinedTable;
import org.cosmicrim.io.table.Table;
import org.cosmicrim.io.table.Units;

/** The arrays of an HDF5 file, a BigFile or a NumPy file, and the attributes of each path. The root's path is empty. */
record ArrayTree(List<StoredArray> arrays, Map<String, Map<String, String>> attributes) {
    private static final Pattern HEADER = Pattern.compile("(?i)header|parameters|cosmology|units|meta(data)?");
    private static final Pattern HALOS = Pattern.compile("(?i)groups?|fofgroups|halos?|LL-[\\d.]+");

    /** The path of the group or array to read: the one named, else the only halos, table of positions or volume. */
    String choose(ReadingChoices choices) {
        List<String> groups = arrays.stream()
                .filter(StoredArray::isColumn)
                .map(StoredArray::group)
                .distinct()
                .toList();
        List<String> tables = groups.stream()
                .filter(group -> choices.columns().findsPositions(columns(group).columns()))
                .toList();
        List<String> volumes = arrays.stream()
                .filter(StoredArray::isVolume)
                .map(StoredArray::path)
                .toList();
        List<String> matrices = arrays.stream()
                .filter(StoredArray::isMatrix)
                .map(StoredArray::path)
                .toList();
        String named = choices.dataset();
        if (named != null) {
            List<String> all =
                    Stream.of(groups, volumes, matrices).flatMap(List::stream).toList();
            return all.stream()
                    // A pandas frame in table format is named by its group.
                    .filter(path -> path.matches("(?i)" + Pattern.quote(named.replaceAll("^/|/$", "")) + "(/table)?"))
                    .findFirst()
                    .orElseThrow(() -> new BadInputException(
                            "there is no table or volume '" + named + "'; choose from " + listing(all)));
        }
        List<String> halos = tables.stream().filter(HALOS.asMatchPredicate()).toList();
        List<String> candidates = Stream.of(
                        halos, tables, volumes, arrays.size() == 1 ? matrices : List.<String>of(), groups)
                .filter(paths -> !paths.isEmpty())
                .findFirst()
                .orElseThrow(() ->
                        new BadInputException("the file holds no table of halos and no 3D array of real numbers"
                                + arrays.stream()
                                        .findFirst()
                                        .map(array -> ", but an array of shape " + array.shape())
                                        .orElse("")
                                + "; give one of those"));
        if (candidates.size() > 1) {
            throw new BadInputException(
                    "the file holds " + listing(candidates) + "; name one (--dataset, or for a truth --truth-dataset)");
        }
        return candidates.get(0);
    }

    private static String listing(List<String> paths) {
        return paths.stream().limit(30).map(path -> "/" + path).collect(Collectors.joining(", "));
    }

    /** The header's attributes, overridden by those of each group on the way down to the path. */
    Keywords keywords(String path) {
        Keywords keywords = new Keywords();
        Stream.concat(
                        attributes.keySet().stream()
                                .filter(HEADER.asMatchPredicate())
                                .sorted(Comparator.reverseOrder()),
                        attributes.keySet().stream()
                                .filter(above -> above.isEmpty() || (path + "/").startsWith(above + "/"))
                                .sorted())
                .forEach(holder -> keywords.values().putAll(attributes.getOrDefault(holder, Map.of())));
        Optional.ofNullable(keywords.values().remove("HISTORY"))
                .ifPresent(steps ->
                        keywords.history().addAll(steps.toString().lines().toList()));
        return Aliases.completed(keywords);
    }

    Optional<StoredArray> volume(String path) {
        return arrays.stream()
                .filter(array -> array.isVolume() && array.path().equals(path))
                .findFirst();
    }

    /** A group's arrays, or a matrix's numbered columns. */
    Table table(String path) {
        return arrays.stream()
                .filter(array -> array.path().equals(path) && array.isMatrix())
                .map(StoredArray::asNumberedColumns)
                .findFirst()
                .orElseGet(() -> columns(path));
    }

    private Table columns(String group) {
        return new JoinedTable(arrays.stream()
                .filter(array -> array.isColumn() && array.group().equals(group))
                .map(StoredArray::asColumns)
                .toList());
    }

    /** For a tree in one file. {@code velocity} is how the code that wrote it spells its km/s. */
    Contents contents(String format, String path, ReadingChoices choices, String velocity) throws IOException {
        Keywords keywords = keywords(path);
        Units units = CodeUnits.of(keywords, velocity);
        String named = format + (path.isEmpty() ? "" : ", /" + path);
        Optional<StoredArray> volume = volume(path);
        return volume.isPresent()
                ? new Contents.Cube(
                        named + ", indexed [x, y, z]", volume.get().toVolume(keywords, choices.side()), keywords)
                : new Contents.Rows(named, table(path), keywords, units);
    }
}
