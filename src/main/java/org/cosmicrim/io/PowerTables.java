package org.cosmicrim.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.io.table.Column;
import org.cosmicrim.io.table.Headings;
import org.cosmicrim.io.table.TextRows;

/** A linear power spectrum as text, such as CAMB and CLASS write: k in h/Mpc, then P in (Mpc/h)³. */
public final class PowerTables {
    private static final long MOST_BYTES = 64L << 20;
    private static final int MOST_ROWS = 2_000_000;
    private static final Pattern WAVENUMBER = Pattern.compile("(?i)(\\d:)?k([ _]?h|/h)?\\b.*");
    private static final Pattern POWER = Pattern.compile("(?i)p(_?k|ower|_?lin\\w*)?\\b.*");
    private static final Pattern WITHOUT_H =
            Pattern.compile("(?i)\\bk\\W{1,3}(in )?(1 ?/ ?mpc|mpc\\W{0,3}-1)(?!\\W{0,4}h)");
    private static final Pattern TRANSFER =
            Pattern.compile("(?i)\\b(cdm|d_cdm|t_cdm)\\b.*\\b(photon|d_ur|t_ur|d_tot)\\b");

    /** Between k = 0.5 and 2 h/Mpc, linear spectra have slopes near −2.3, and nonlinear ones near −1.1. */
    private static final double SHALLOWEST_SLOPE = -1.5;

    private PowerTables() {}

    /** A table that states a redshift is scaled to z = 0. */
    public static LinearPower read(Path file) {
        return FileAccess.read(file, Format.TEXT.description, text -> {
            if (Files.size(text) > MOST_BYTES) {
                throw tooLarge();
            }
            try (TextRows rows = new TextRows(text)) {
                LinearPower power = parse(rows)
                        .scaledFrom(
                                Aliases.redshift(Aliases.statedIn(rows.above())).orElse(0.0));
                double sigma8 = power.sigma8();
                if (!(sigma8 >= Cosmology.MIN_SIGMA8 && sigma8 <= Cosmology.MAX_SIGMA8)) {
                    throw new BadInputException(
                            "the power table has sigma8 = " + Numbers.brief(sigma8) + " at z = 0, outside "
                                    + Cosmology.MIN_SIGMA8 + " to " + Cosmology.MAX_SIGMA8
                                    + "; give the linear matter power in (Mpc/h)^3 with k in h/Mpc, out to k = 1 or more, and state its redshift in a comment unless that is 0");
                }
                return power;
            }
        });
    }

    /** Whether the file is text with two columns other than x and y, or with k at the head of the first. */
    public static boolean looksLikeOne(Path file) {
        return Format.of(file) == Format.TEXT
                && FileAccess.read(file, Format.TEXT.description, text -> {
                    try (TextRows rows = new TextRows(text)) {
                        boolean hasCoordinates = rows.above().stream()
                                .anyMatch(line -> Column.key(line).matches("xyz?"));
                        return (rows.cells().filled() == 2 && !hasCoordinates)
                                || headings(rows).stream().limit(1).anyMatch(WAVENUMBER.asMatchPredicate());
                    }
                });
    }

    private static List<String> headings(TextRows rows) {
        return rows.above().stream()
                .map(line -> Headings.split(line, rows.cells()))
                .filter(names -> names.size() > 1
                        && names.stream().limit(rows.cells().filled()).anyMatch(WAVENUMBER.asMatchPredicate()))
                .reduce(List.of(), (earlier, later) -> later);
    }

    private static LinearPower parse(TextRows rows) throws IOException {
        String header = String.join("\n", rows.above());
        if (WITHOUT_H.matcher(header).find()) {
            throw new BadInputException("k is in 1/Mpc; give k in h/Mpc and P in (Mpc/h)^3");
        }
        if (TRANSFER.matcher(header).find()) {
            throw new BadInputException("this holds transfer functions; give the matter power spectrum");
        }
        List<String> names = headings(rows);
        int first =
                (int) rows.cells().texts().stream().takeWhile(String::isEmpty).count();
        boolean headed = names.size() == rows.cells().filled();
        int kCell = headed ? indexOf(names, WAVENUMBER).orElse(first) : first;
        int powerCell = headed ? indexOf(names, POWER).orElse(kCell + 1) : first + 1;
        TreeMap<Double, Double> powerByK = new TreeMap<>();
        while (rows.next()) {
            double power = rows.number(powerCell);
            Double earlier = powerByK.put(rows.number(kCell), power);
            if (earlier != null && earlier != power) {
                throw new BadInputException("line " + rows.lineNumber() + " gives k = "
                        + rows.cells().text(kCell) + " a second value; give one spectrum");
            }
            if (rows.lineNumber() > MOST_ROWS) {
                throw tooLarge();
            }
        }
        if (powerByK.size() < 2) {
            throw new BadInputException(
                    "found no rows of numbers; give UTF-8 text with k [h/Mpc] and P [(Mpc/h)^3] in its first two columns");
        }
        LinearPower power = new LinearPower(
                powerByK.keySet().stream().mapToDouble(Double::doubleValue).toArray(),
                powerByK.values().stream().mapToDouble(Double::doubleValue).toArray());
        if (powerByK.firstKey() <= 0.5
                && powerByK.lastKey() >= 2
                && power.at(2) / power.at(0.5) > Math.pow(4, SHALLOWEST_SLOPE)) {
            throw new BadInputException(
                    "the power falls too slowly from k = 0.5 to 2 h/Mpc to be linear; give the linear P(k), without halofit");
        }
        return power;
    }

    private static OptionalInt indexOf(List<String> names, Pattern name) {
        return IntStream.range(0, names.size())
                .filter(i -> name.matcher(names.get(i)).matches())
                .findFirst();
    }

    private static BadInputException tooLarge() {
        return new BadInputException("the file is over 64 MB or 2 million lines; give a table of k and P(k)");
    }
}
