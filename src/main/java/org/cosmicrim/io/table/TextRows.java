package org.cosmicrim.io.table;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.cosmicrim.BadInputException;
import org.jspecify.annotations.Nullable;

/** The rows of numbers in a UTF-8 text file, which may be gzipped, and the lines above them. */
public final class TextRows implements Closeable {
    private static final int MOST_LINES_ABOVE = 2000;
    private static final int MAX_HEADER_CHARS = 4 << 20;
    private static final int BUFFER = 1 << 16;

    private final BufferedReader reader;
    private final List<String> above = new ArrayList<>();
    private Cells cells = Cells.of("");
    private int lineNumber;
    private int width;
    private int filled;
    private boolean pending;
    private char decimalMark;

    /** Finds the first row, which has two cells or more. */
    public TextRows(Path file) throws IOException {
        reader = new BufferedReader(
                new InputStreamReader(new LineLimitInputStream(bytes(file)), StandardCharsets.UTF_8), BUFFER);
        try {
            findFirstRow();
        } catch (IOException | RuntimeException e) {
            reader.close();
            throw e;
        }
    }

    /** A file's content, unpacked if its name says that it is gzipped. */
    public static InputStream bytes(Path file) throws IOException {
        InputStream stream = Files.newInputStream(file);
        try {
            return isGzipped(file) ? new GZIPInputStream(stream, BUFFER) : stream;
        } catch (IOException e) {
            stream.close();
            throw e;
        }
    }

    public static boolean isGzipped(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /** Counts lines without decoding them, which is several times faster than reading them. */
    static long countLines(Path file) throws IOException {
        long lines = 0;
        byte previous = '\n';
        byte[] block = new byte[BUFFER];
        try (InputStream stream = bytes(file)) {
            for (int held = stream.read(block); held >= 0; held = stream.read(block)) {
                for (int i = 0; i < held; i++) {
                    if (block[i] <= '\r' && (block[i] == '\r' || (block[i] == '\n' && previous != '\r'))) {
                        lines++;
                    }
                    previous = block[i];
                }
            }
        }
        return previous == '\n' || previous == '\r' ? lines : lines + 1;
    }

    private void findFirstRow() throws IOException {
        reader.mark(BUFFER);
        char[] start = new char[1024];
        if (new String(start, 0, Math.max(0, reader.read(start))).indexOf(0) >= 0) {
            throw new BadInputException("this is neither UTF-8 text nor a binary format that CosmicRIM reads;"
                    + " save the table as UTF-8, and end a gzipped file's name in .gz");
        }
        reader.reset();
        int headings = -1;
        int headerChars = 0;
        for (String line = nextLine(); line != null && lineNumber <= MOST_LINES_ABOVE; line = nextLine()) {
            if (!isComment(line)) {
                Cells candidate = Cells.of(line);
                int numbers = candidate.numbers();
                long held = candidate.texts().stream()
                        .filter(text -> !text.isEmpty())
                        .count();
                boolean underHeadings = numbers > 1 && candidate.count() == headings;
                if (held >= 2 && (2L * numbers > held || underHeadings) && !isDefaultHeader(candidate)) {
                    cells = candidate;
                    width = cells.count();
                    filled = cells.filled();
                    pending = true;
                    return;
                }
                headings = numbers == 0 ? candidate.count() : -1;
            }
            headerChars += line.length();
            if (headerChars > MAX_HEADER_CHARS) {
                throw new BadInputException(
                        "the text before the first row of numbers is longer than the limit of 4 MB; give a table of numbers");
            }
            above.add(line.replace("\ufeff", "").replace('\u00a0', ' '));
        }
    }

    /** Pandas heads unnamed columns 0, 1, 2 and so on. */
    private static boolean isDefaultHeader(Cells candidate) {
        return candidate.filled() > 2
                && IntStream.range(0, candidate.filled())
                        .allMatch(i -> candidate.text(i).equals(String.valueOf(i)));
    }

    private @Nullable String nextLine() throws IOException {
        lineNumber++;
        return reader.readLine();
    }

    /** Lines that hold nothing, or only separators, count too. */
    static boolean isComment(String line) {
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (!Cells.isBlank(c) && ",;|\"\u001a".indexOf(c) < 0) {
                return c == '%' || Cells.startsComment(line, i);
            }
        }
        return true;
    }

    /** The title, comments and header. */
    public List<String> above() {
        return above;
    }

    /** The present row, which is the first until {@link #next} has been called twice. Without rows it is empty. */
    public Cells cells() {
        return cells;
    }

    public int lineNumber() {
        return lineNumber;
    }

    public boolean next() throws IOException {
        if (pending || width == 0) {
            pending = false;
            return width > 0;
        }
        for (String line = nextLine(); line != null; line = nextLine()) {
            if (isComment(line) || above.contains(line)) { // files that were joined repeat their header
                continue;
            }
            cells.split(line);
            int found = cells.filled();
            if (cells.count() != width && found != filled && !cells.realign(line, filled)) {
                throw new BadInputException(
                        "line " + lineNumber + " has " + found + " cells and those above it " + filled
                                + "; give whole, even rows with no thousands separators, and start other lines with #");
            }
            return true;
        }
        return false;
    }

    /** A finite number from the present row. */
    public double number(int cell) {
        double value;
        try {
            value = cells.number(cell);
        } catch (NumberFormatException e) {
            throw faulty(
                    cell,
                    "where a plain number should be; mend it, without thousands separators, or start the line with #");
        }
        if (!Double.isFinite(value)) {
            throw faulty(cell, "where a finite number should be; remove that row");
        }
        char mark = cells.decimalMark(cell);
        if (mark != 0 && decimalMark != 0 && mark != decimalMark) {
            throw faulty(
                    cell,
                    "after numbers whose decimal mark is '" + decimalMark
                            + "'; use one mark, and no thousands separators");
        }
        decimalMark = mark == 0 ? decimalMark : mark;
        return value;
    }

    private BadInputException faulty(int cell, String complaint) {
        String shown = cells.text(cell).replaceAll("\\p{Cc}", "?").replaceFirst("(.{40}).+", "$1...");
        return new BadInputException(
                "line " + lineNumber + " has '" + shown + "' in column " + (cell + 1) + " " + complaint);
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
