package org.cosmicrim.io;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** File names in a locale that cannot encode them: in the C locale, Java can open only ASCII names. */
public final class FileNames {
    private static final String PLACEHOLDER = "?";

    private FileNames() {}

    /**
     * Returns the path of an input. Characters that the locale cannot encode become question marks, so that only reading
     * this input fails, and not the listing of a whole batch.
     */
    public static Path toInputPath(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            return Path.of(name.replaceAll("[^ -~]", PLACEHOLDER));
        }
    }

    static String describeMissingFile(Path file) {
        return file.toString().contains(PLACEHOLDER) || file.toString().contains("\ufffd")
                ? "no such file, or its name has characters that " + describeEncoding()
                : "no such file; check the path";
    }

    /** Completes a message that ends in "characters that". */
    public static String describeEncoding() {
        return "the locale's encoding (" + System.getProperty("native.encoding")
                + ") lacks; rename it, or set LC_ALL=C.UTF-8";
    }
}
