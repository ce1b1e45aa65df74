package org.cosmicrim.io;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.cosmicrim.io.table.Column;

/** What other programs call the box size, the redshift and the cosmology, in headers, attributes and comments. */
final class Aliases {
    /** A side of this or more, with no unit, is in kpc/h: no grid that fits would resolve 10 Gpc/h. */
    private static final double LEAST_SIDE_IN_KPC = 1e4;

    private static final String NUMBER = "[-+]?(?:\\d+(?:\\.\\d*|,\\d+(?![\\d,]|\\.\\d))?|\\.\\d+)(?:[eE][-+]?\\d+)?";
    private static final String LENGTH_UNIT = "((?:h\\S*-1\\S* *)?c?[kmg]pc(?: ?/ ?h| h\\S*-1)?)?";
    private static final Pattern NUMBERS = Pattern.compile(NUMBER);
    private static final Pattern STATEMENT = Pattern.compile(
            "(?i)(?<![\\w/])(box[ _]?(?:size|length|side)?|l_?box|redshift|scale[ _]factor|[a-z]\\w*(?=\\s*=)|[a-z]\\w+(?=\\s*:))"
                    + "[\\s\"]*(?:[=:,;]|of|is)?[\\s\"]*(" + NUMBER
                    + ")(?!\\s*(?:to|\\.\\.|-)\\s*\\d) *" + LENGTH_UNIT);

    private static final String SIDE = "(\\d+\\.?\\d*(?:[eE][-+]?\\d+)?)";

    /** Such as "BoxSize: 100 100 200", "box = [100, 100, 200]" or "Box size: 100 x 100 x 200 Mpc/h". */
    private static final Pattern THREE_SIDES =
            Pattern.compile("(?i)(?<![\\w/])(?:box[ _]?(?:size|length|side)?s?|l_?box|l(?=\\s*=))"
                    + "[\\s\"]*(?:[=:,;]|of|is)?[\\s\"(\\[]*" + SIDE + "\\s*([,;x\u00d7\\s])\\s*" + SIDE + "\\s*\\2\\s*"
                    + SIDE
                    + "(?![.,]?\\d)[\\s\")\\]]*" + LENGTH_UNIT);

    private Aliases() {}

    /** The numbers that lines of free text give, such as "Box size: 50 Mpc/h" or "z=1". The first of a name counts. */
    static Keywords statedIn(List<String> lines) {
        Keywords keywords = new Keywords();
        for (String line : lines) {
            THREE_SIDES.matcher(line).results().forEach(sides -> {
                keywords.values().putIfAbsent("BOXSIZE", sides.group(1) + " " + sides.group(3) + " " + sides.group(4));
                Optional.ofNullable(sides.group(5))
                        .ifPresent(unit -> keywords.values().putIfAbsent(Keywords.BOX_UNIT, unit));
            });
            STATEMENT
                    .matcher(THREE_SIDES.matcher(line).replaceAll(""))
                    .results()
                    .forEach(statement -> {
                        keywords.values()
                                .putIfAbsent(
                                        statement.group(1), statement.group(2).replace(',', '.'));
                        if (statement.group(3) != null
                                && Column.key(statement.group(1)).matches(".*box.*|l[xyz]?")) {
                            keywords.values().putIfAbsent(Keywords.BOX_UNIT, statement.group(3));
                        }
                    });
        }
        return keywords;
    }

    /** Adds our keywords where the header has them under other names only. */
    static Keywords completed(Keywords keywords) {
        Map<String, Object> values = keywords.values();
        double[] sides = numbers(keywords, "boxsize", "lbox", "boxlength", "boxside", "box", "l", "boxsizex", "lx");
        for (int axis = 0; axis < (sides.length == 3 ? 3 : Math.min(1, sides.length)); axis++) {
            values.put(List.of("BOXSIZE", "BOXSIZEY", "BOXSIZEZ").get(axis), sides[axis]);
        }
        if (sides.length > 0
                && sides[0] >= LEAST_SIDE_IN_KPC
                && !keywords.isOurs()
                && keywords.boxUnit().isEmpty()) {
            keywords.putInferred(Keywords.BOX_UNIT, "kpc/h", "inferred from the box size");
        }
        BiConsumer<String, Optional<Double>> offer =
                (key, value) -> value.ifPresent(number -> values.putIfAbsent(key, number));
        offer.accept("BOXSIZEY", first(keywords, "boxsizey", "ly"));
        offer.accept("BOXSIZEZ", first(keywords, "boxsizez", "lz"));
        offer.accept("REDSHIFT", redshift(keywords));
        offer.accept("OMEGA_M", first(keywords, "omegam", "omegamatter", "omega0m", "omegam0", "omega0", "om0", "om"));
        offer.accept(
                "OMEGA_B",
                first(keywords, "omegab", "omegabaryon", "omega0b", "ob0", "ob").filter(omega -> omega > 0));
        offer.accept("HUBBLE", findHubbleParameter(keywords));
        offer.accept("N_S", first(keywords, "ns").filter(index -> index < 2));
        if (first(keywords, "renormalizeinputspectrum").orElse(1.0) != 0) { // Gadget-4 ignores its Sigma8 otherwise
            offer.accept("SIGMA8", first(keywords, "sigma8").filter(sigma -> sigma > 0));
        }
        return keywords;
    }

    /** Returns h. Codes that work in units of h, or do not use it, write 1, which therefore counts as not stated. */
    private static Optional<Double> findHubbleParameter(Keywords keywords) {
        return first(keywords, "hubbleparam")
                .map(parameter -> parameter * CodeUnits.getHubbleFactor(keywords))
                .or(() -> first(keywords, "h", "h0", "littleh", "hubble", "hval"))
                .map(h -> h > 10 ? h / 100 : h)
                .filter(h -> h != 1 && h != 0);
    }

    static Optional<Double> redshift(Keywords keywords) {
        return first(keywords, "redshift", "z", "zsnap")
                .or(() -> first(keywords, "scalefactor", "scalingfactor", "aexp", "a")
                        .or(() -> first(keywords, "hubbleparam").flatMap(gadget -> first(keywords, "time")))
                        .map(scaleFactor -> scaleFactor > 1 && scaleFactor < 1.01 ? 0 : 1 / scaleFactor - 1));
    }

    /** The value under the first of the names that has one. Names are without case or punctuation. */
    static Optional<Double> first(Keywords keywords, String... names) {
        return Arrays.stream(numbers(keywords, names)).boxed().findFirst();
    }

    private static double[] numbers(Keywords keywords, String... names) {
        Map<String, String> byKey = new HashMap<>();
        keywords.values()
                .forEach((name, value) -> byKey.put(
                        Column.key(name.replaceFirst("^HIERARCH", "")),
                        value.toString().strip()));
        return Arrays.stream(names)
                .map(name -> byKey.getOrDefault(name, "").split(" ", -1))
                .filter(words -> Arrays.stream(words).allMatch(NUMBERS.asMatchPredicate()))
                .findFirst()
                .map(words -> Arrays.stream(words)
                        .mapToDouble(word -> Double.parseDouble(word.replace(',', '.')))
                        .toArray())
                .orElse(new double[0]);
    }
}
