package org.cosmicrim.io.table;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.cosmicrim.io.table.ColumnChoice.Role;

/** What columns are usually called. Each list is in order of preference, and matches {@link Column#key}. */
public final class ColumnNames {
    private static final Map<String, Pattern> PATTERNS = new ConcurrentHashMap<>();

    /** Name prefixes, as in halo_x or GroupPos. A row's own columns take precedence over those of its host. */
    static final List<String> PREFIXES = List.of("", "(?:gal|galaxy)", "subhalo", "(?:halo|group|fof|fofhalo)");

    /** A # stands for the axis. */
    static final List<String> POSITION_COMPONENTS = List.of(
            "#",
            "pos(ition)?#|#pos(ition)?|p#",
            "#c|center#|centre#|#(center|centre|com|cm|coord|comoving)|(com|coord(inate)?s?)#");

    static final List<String> VELOCITY_COMPONENTS =
            List.of("v#", "vel(ocity)?#|#vel(ocity)?", "v#c|meanv#|v#(com|cm|pec)|(com|cm)v#|vpec#");
    static final List<String> POSITIONS = List.of(
            "finalposition",
            "pos(itions?)?",
            "coord(inate)?s?|xyz|x",
            "(cm|masscenter)position|cent(er|re)s?|centreofmass|xl2com|xcom|cm");
    static final List<String> VELOCITIES =
            List.of("vel(ocity|ocities)?|v", "(cm|masscenter|centreofmass)velocity|vl2com|vcom");
    static final List<String> MASSES = List.of(
            "mass(es)?|m|mh|mhalo|mfof",
            "mvir|massvir",
            "m(ass)?200[bm]|m200mean|mmean200",
            "m(ass)?200(c|crit)?|mcrit200",
            "m(ass)?\\d{3,4}[bcm]?|mtot|totalmass",
            "(log|lg)(10)?(halo)?m(ass|h|halo|vir|fof|\\d{3}[bcm]?)?(msunh?)?|log10");
    /** Particle counts, which are in proportion to mass. */
    static final List<String> COUNTS = List.of("len(gth)?|np|npart(icles)?|nump|count");

    /** The columns that relate a row to its host halo. */
    static final Map<Role, List<String>> HIERARCHY = Map.of(
            Role.PARENT, List.of("upid", "pid", "parent(id)?|hosthalo(id)?"),
            Role.HOST, List.of("(halo)?host(halo)?(id|index|idx)", "(halo|group|fof)(id|index|idx|nr)", "id"),
            Role.CENTRAL, List.of("(is|flag)?(central|cent?)(flag)?|is(host|main|distinct)(halo)?"),
            Role.SATELLITE, List.of("(is|flag)?(satellite|sat)(flag)?|issub(halo)?"));

    private static final Pattern WEIGHT_OR_MASS = Pattern.compile(
            ".*(weight|wgt|mass|mstar|mvir|mpeak|m(crit|mean|tophat)?\\d{3}|vmax|vpeak|lum|richness).*|wt?|w(fkp|sys|comp|tot)|(abs)?mag.?|.mag");

    private ColumnNames() {}

    /** Finds the first column that matches the earliest pattern, under any prefix. */
    static Optional<Column> find(List<Column> columns, List<String> patterns, int width) {
        return patterns.stream()
                .flatMap(pattern ->
                        PREFIXES.stream().flatMap(prefix -> find(columns, prefix, List.of(pattern), width).stream()))
                .findFirst();
    }

    static Optional<Column> find(List<Column> columns, String prefix, List<String> patterns, int width) {
        return patterns.stream()
                .map(pattern -> PATTERNS.computeIfAbsent(prefix + "(?:" + pattern + ")", Pattern::compile)
                        .asMatchPredicate())
                .flatMap(matches ->
                        columns.stream().filter(column -> column.width() == width && matches.test(column.key())))
                .findFirst();
    }

    /** Returns true if the name suggests a weight, a mass or a proxy for mass. */
    public static boolean isWeightOrMass(Column column) {
        return column.width() == 1 && WEIGHT_OR_MASS.matcher(column.key()).matches();
    }

    /** One axis of a vector, whose axes may be spelled x, y, z or 0, 1, 2 or 1, 2, 3. */
    static Optional<Column> component(
            List<Column> columns, String prefix, List<String> patterns, List<String> vectors, int axis) {
        String letter = "xyz".substring(axis, axis + 1);
        return find(
                        columns,
                        prefix,
                        patterns.stream()
                                .map(pattern -> pattern.replace("#", letter))
                                .toList(),
                        1)
                .or(() -> {
                    int first = find(columns, prefix, suffixed(vectors, 0), 1).isPresent() ? 0 : 1;
                    return find(columns, prefix, suffixed(vectors, first + axis), 1);
                });
    }

    private static List<String> suffixed(List<String> patterns, int digit) {
        return patterns.stream().map(pattern -> "(?:" + pattern + ")" + digit).toList();
    }

    public static boolean hasPositions(List<Column> columns) {
        return find(columns, POSITIONS, 3).isPresent()
                || PREFIXES.stream()
                        .anyMatch(prefix -> IntStream.range(0, 3)
                                .allMatch(axis -> component(columns, prefix, POSITION_COMPONENTS, POSITIONS, axis)
                                        .isPresent()));
    }

    static boolean hasSkyCoordinates(List<Column> columns) {
        return find(columns, List.of("(target)?(ra|rightascension|glon)(deg|j2000|gal|true)?"), 1)
                        .isPresent()
                && find(columns, List.of("(target)?(dec?|declination|glat)(deg|j2000|gal|true)?"), 1)
                        .isPresent();
    }

    /** Whether the columns say where objects are, in a box or on the sky. */
    static boolean arePlaces(List<Column> columns) {
        return hasPositions(columns) || hasSkyCoordinates(columns);
    }
}
