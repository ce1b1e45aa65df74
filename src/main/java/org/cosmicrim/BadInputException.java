package org.cosmicrim;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A fault that the user can mend. The message is one line that gives the cause and the remedy. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInputException(String message) {
        this(message, null);
    }

    public BadInputException(String message, @Nullable Throwable cause) {
        super(message.replaceAll("\\s*\\R\\s*", " "), cause);
    }

    /** Runs the work, and puts the name of the file or image in front of any complaint about it. */
    public static <T> T naming(Object source, Supplier<T> work) {
        try {
            return work.get();
        } catch (BadInputException e) {
            String message = String.valueOf(e.getMessage());
            throw message.startsWith(source + ": ") ? e : new BadInputException(source + ": " + message, e);
        }
    }
}
