package org.cosmicrim.field;

import org.cosmicrim.Progress;

/** What a file or an image holds. */
public sealed interface Dataset permits Volume, Catalogue {
    Description description();

    /** Tells {@code progress} in one line how a file's columns were read, if the data come from a table. */
    default void reportReading(Progress progress) {
        if (this instanceof Catalogue catalogue
                && !catalogue.getReport().notes().isEmpty()) {
            progress.note(String.join("; ", catalogue.getReport().notes()));
        }
    }
}
