package org.cosmicrim.io.table;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.BadInputException;

/** Finds the names and units of a text table's columns among the lines above it. */
public final class Headings {
    private static final Pattern MARKS =
            Pattern.compile("(?i)^\\s*(\"?)[#%]+ *(?:(?:columns?|fields|format) *[:=] *)?");
    private static final Pattern WORD_AND_UNIT =
            Pattern.compile("\"[^\"]*\"|[^\\h(\\[]+(?:\\h*\\[[^]]*]\\S*|\\h*\\([^)]*\\)\\S*)*");
    private static final Pattern INDEXED = Pattern.compile(".*\\(\\d+\\)");

    private Headings() {}

    /** Columns without a header are numbered. */
    public static List<Column> of(TextRows rows) {
        Cells first = rows.cells();
        List<String> lines = rows.above().stream()
                .filter(line -> line.matches("(?s).*\\p{L}.*"))
                .toList();
        List<Column> fallback = null;
        for (int i = lines.size() - 1; i >= 0; i--) {
            List<String> names = split(lines.get(i), first);
            List<String> below = i + 1 < lines.size() ? split(lines.get(i + 1), first) : List.of();
            boolean fits = fits(names, first);
            List<Column> columns = columns(names, below, fits ? first.count() : names.size());
            boolean plain = !TextRows.isComment(lines.get(i));
            if (fits && ColumnNames.arePlaces(columns)) {
                return columns;
            }
            if (first.count() == 0 && ColumnNames.arePlaces(columns)) {
                return columns; // a chunk without halos
            }
            if (plain && ColumnNames.arePlaces(columns) && fallback == null && i == lines.size() - 1) {
                throw new BadInputException(
                        "the header names " + names.size() + " columns and line " + rows.lineNumber() + " has "
                                + first.filled() + " cells; name every column, and put no separator inside a number");
            }
            if (fits
                    && fallback == null
                    && (plain || i == lines.size() - 1)
                    && !lines.get(i).contains("=")) {
                fallback = columns;
            }
        }
        return fallback != null ? fallback : numbered(first);
    }

    /** Rows may lack empty cells at their end, or the last columns of a header that numbers them. */
    private static boolean fits(List<String> names, Cells row) {
        return names.size() >= row.filled()
                && (names.size() <= row.count() || names.stream().allMatch(INDEXED.asMatchPredicate()));
    }

    /** The cells of a line that may be this row's header. Where blanks separate them, each keeps the brackets after it. */
    public static List<String> split(String line, Cells row) {
        String text = MARKS.matcher(line).replaceFirst("$1");
        List<String> words = WORD_AND_UNIT
                .matcher(text)
                .results()
                .map(word -> word.group().replace("\"", ""))
                .toList();
        List<String> cells = Cells.of(text).texts();
        boolean separated = text.matches("(?s).*[,;\t].*|\\s*\\|.*") || words.size() == 1;
        return Stream.of(separated ? cells : words, words, cells)
                .filter(names -> fits(names, row))
                .findFirst()
                .orElse(separated ? cells : words);
    }

    /** The line below the names may hold their units. */
    private static List<Column> columns(List<String> names, List<String> below, int most) {
        boolean units = below.size() <= names.size()
                && below.stream().anyMatch(text -> Unit.length(text).isPresent());
        return IntStream.range(0, Math.min(most, names.size()))
                .mapToObj(i -> Column.headed(names.get(i), 1, units && i < below.size() ? below.get(i) : ""))
                .toList();
    }

    private static List<Column> numbered(Cells first) {
        List<Column> columns = new ArrayList<>();
        int number = 0;
        for (String text : first.texts()) {
            columns.add(new Column(text.isEmpty() && number == 0 ? "" : String.valueOf(++number), 1, ""));
        }
        return columns;
    }
}
