package org.cosmicrim.io.table;

import ch.randelshofer.fastdoubleparser.ConfigurableDoubleParser;
import ch.randelshofer.fastdoubleparser.NumberFormatSymbols;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The cells of one line of text. One object serves line after line, since catalogues have millions. */
public final class Cells {
    /** Stands for any run of spaces and tabs. */
    private static final char BLANKS = ' ';

    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"|\\s#.*");
    private static final Pattern DECIMAL_COMMAS =
            Pattern.compile("\\h*(?:(?:[^,\\h]++|\\S?\\d*+,\\d++(?:[eEdD]\\S?\\d++)?)(?:\\h++|$)){2,}+");
    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#(N/A|DIV/0!|VALUE!|REF!|NAME\\?|NUM!|NULL!)");
    private static final Map<String, Double> BOOLEANS =
            Map.of("true", 1.0, "t", 1.0, "yes", 1.0, "false", 0.0, "f", 0.0, "no", 0.0);
    private static final ConfigurableDoubleParser NUMBERS = new ConfigurableDoubleParser(new NumberFormatSymbols(
            Set.of('.', ','),
            Set.of(),
            Set.of("e", "E", "d", "D"),
            Set.of('-', '\u2212'),
            Set.of('+'),
            Set.of("inf", "Inf", "Infinity"),
            Set.of("nan", "NaN", "NAN"),
            "0123456789".chars().mapToObj(digit -> (char) digit).toList()));

    private final char separator;
    private char[] text = new char[0];
    private int[] bounds = new int[64];
    private int count;

    private Cells(char separator) {
        this.separator = separator;
    }

    /** Splits a line at the separator that it seems to use. */
    public static Cells of(String line) {
        String bare = QUOTED.matcher(line).replaceAll("q").strip();
        char separator = ";|\t,"
                .chars()
                .mapToObj(c -> (char) c)
                .filter(c -> bare.indexOf(c) >= 0)
                .findFirst()
                .orElse(BLANKS);
        boolean aligned = separator == '\t' && bare.matches(".*\\d +[-+]?\\.?\\d.*");
        boolean decimalCommas = separator == ',' && DECIMAL_COMMAS.matcher(bare).matches();
        Cells cells = new Cells(aligned || decimalCommas ? BLANKS : separator);
        cells.split(line);
        return cells;
    }

    static boolean isBlank(char c) {
        return c == ' ' || c == '\t' || c == '\u00a0' || c == '\ufeff';
    }

    /** A spreadsheet's error is a faulty cell, and taking it for a comment would lose its row. */
    static boolean startsComment(String line, int at) {
        return line.charAt(at) == '#'
                && !SPREADSHEET_ERROR.matcher(line).region(at, line.length()).lookingAt();
    }

    /** Takes another line that has the same separator. */
    void split(String line) {
        split(line, separator);
    }

    /** Tabs may align columns as well as separate them. Returns whether the line has as many cells then. */
    boolean realign(String line, int wanted) {
        if (separator == '\t') {
            split(line, BLANKS);
        }
        return count == wanted;
    }

    private void split(String line, char between) {
        int end = line.length();
        if (text.length < end) {
            text = new char[2 * end];
        }
        line.getChars(0, end, text, 0);
        count = 0;
        for (int at = 0; at <= end; at++) {
            while (at < end && isBlank(text[at]) && (between == BLANKS || text[at] != between)) {
                at++;
            }
            if (at == end ? between == BLANKS : startsComment(line, at)) {
                return;
            }
            at = addCell(at, end, between);
            if (at < end && text[at] == '#') {
                return;
            }
        }
    }

    /** Returns where the cell's separator is. */
    private int addCell(int start, int end, char between) {
        int at = start;
        boolean quoted = at < end && text[at] == '"';
        for (boolean open = quoted; open && ++at < end; ) {
            open = text[at] != '"' || (at + 1 < end && text[at + 1] == '"' && ++at < end);
        }
        int closing = at;
        while (at < end
                && !(between == BLANKS
                        ? isBlank(text[at])
                        : text[at] == between || (text[at] == '#' && at > start && isBlank(text[at - 1])))) {
            at++;
        }
        int from = quoted ? start + 1 : start;
        int to = quoted ? closing : at;
        while (to > from && isBlank(text[to - 1])) {
            to--;
        }
        while (from < to && isBlank(text[from])) {
            from++;
        }
        if (2 * count == bounds.length) {
            bounds = Arrays.copyOf(bounds, 4 * count);
        }
        bounds[2 * count] = from;
        bounds[2 * count++ + 1] = to;
        return at;
    }

    public int count() {
        return count;
    }

    /** The count without empty cells at the end. */
    public int filled() {
        int filled = count;
        while (filled > 0 && length(filled - 1) == 0) {
            filled--;
        }
        return filled;
    }

    private int length(int cell) {
        return cell < count ? bounds[2 * cell + 1] - bounds[2 * cell] : 0;
    }

    public String text(int cell) {
        return cell < count ? new String(text, bounds[2 * cell], length(cell)) : "";
    }

    public List<String> texts() {
        return IntStream.range(0, filled()).mapToObj(this::text).toList();
    }

    /** The cell's first point or comma, or 0. */
    char decimalMark(int cell) {
        for (int at = bounds[2 * cell]; at < bounds[2 * cell + 1]; at++) {
            if (text[at] == '.' || text[at] == ',') {
                return text[at];
            }
        }
        return 0;
    }

    /** Throws NumberFormatException for an empty cell too. */
    double number(int cell) {
        if (length(cell) == 0) {
            throw new NumberFormatException();
        }
        return NUMBERS.parseDouble(text, bounds[2 * cell], length(cell));
    }

    /** Returns a cell's number, 1 or 0 for a boolean, and otherwise NaN. */
    double parseLeniently(int cell) {
        if (length(cell) == 0) {
            return Double.NaN;
        }
        if (Character.isLetter(text[bounds[2 * cell]])) {
            return BOOLEANS.getOrDefault(text(cell).toLowerCase(Locale.ROOT), Double.NaN);
        }
        try {
            return number(cell);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    /** How many cells start as a number does, so that a row with a faulty one is still known for a row. */
    int numbers() {
        return (int) texts().stream()
                .filter(Pattern.compile("(?i)[-+\u2212]?([.,]?\\d[-+\u2212\\d.,'ed\\h]*|nan|inf)")
                        .asMatchPredicate())
                .count();
    }
}
