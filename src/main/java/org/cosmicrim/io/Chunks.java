package org.cosmicrim.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.io.table.Table;

/** The numbered files that make up one catalogue. */
final class Chunks {
    private Chunks() {}

    /**
     * The files beside this one whose names differ only in the number that {@code name} captures, in order from 0. A
     * name that does not match stands alone.
     *
     * @param stated how many there should be, or 0 if the format does not say
     * @param share what this file holds of the whole, for the message if some are missing
     */
    static List<Path> of(Path file, Pattern name, long stated, String share) throws IOException {
        SortedMap<Integer, Path> found = beside(file, name);
        long wanted = stated > 0 ? stated : found.lastKey() + 1L;
        List<Long> missing = LongStream.range(0, wanted)
                .filter(number -> !found.containsKey((int) number))
                .limit(4)
                .boxed()
                .toList();
        if (wanted > 1 && !missing.isEmpty()) {
            throw new BadInputException("this is one chunk of " + (stated > 0 ? stated : "several") + share
                    + ", and the folder lacks chunk "
                    + missing.stream().limit(3).map(String::valueOf).collect(Collectors.joining(", "))
                    + (missing.size() > 3 ? " and more" : "")
                    + "; put the missing chunks beside it, under their own names");
        }
        return wanted == 1
                ? List.of(file)
                : List.copyOf(found.headMap((int) wanted).values());
    }

    /** By number. */
    static SortedMap<Integer, Path> beside(Path file, Pattern name) throws IOException {
        String own = String.valueOf(file.getFileName());
        Matcher parts = name.matcher(own);
        SortedMap<Integer, Path> found = new TreeMap<>();
        if (!parts.matches()) {
            found.put(0, file);
            return found;
        }
        Pattern sibling = Pattern.compile(Pattern.quote(own.substring(0, parts.start(1))) + "(\\d{1,6})"
                + Pattern.quote(own.substring(parts.end(1))));
        try (Stream<Path> folder =
                Files.list(Objects.requireNonNull(file.toAbsolutePath().getParent()))) {
            folder.forEach(other -> {
                Matcher number = sibling.matcher(String.valueOf(other.getFileName()));
                if (number.matches()) {
                    found.put(Integer.valueOf(number.group(1)), other);
                }
            });
        }
        return found;
    }

    /** Catches chunks that come from different runs. */
    static void checkTotal(Table whole, long stated) throws IOException {
        if (whole.mostRows() != stated) {
            throw new BadInputException("the chunks hold " + whole.mostRows() + " rows and the header says " + stated
                    + "; give all the chunks of one catalogue");
        }
    }

    /** ", with 5 of 80 halos" */
    static String share(long own, long total) {
        return ", with " + own + " of " + total + " halos";
    }
}
