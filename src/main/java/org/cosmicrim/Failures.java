package org.cosmicrim;

import java.util.Objects;

/** Reads the causes of exceptions. */
public final class Failures {
    private Failures() {}

    public static Throwable getRootCause(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause == null ? failure : getRootCause(cause);
    }

    /** Returns the message of {@code failure}, and that of its root cause where that adds to it. */
    public static String describe(Throwable failure) {
        String outer = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        String root = Objects.requireNonNullElse(getRootCause(failure).getMessage(), "");
        return outer.contains(root) ? outer : outer + " (" + root + ")";
    }
}
