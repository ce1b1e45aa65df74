package org.cosmicrim.io;

import org.cosmicrim.field.Volume;
import org.cosmicrim.io.table.Table;
import org.cosmicrim.io.table.Units;

/** What a file turns out to hold. {@code format} is for showing to the user. */
sealed interface Contents {
    String format();

    Keywords keywords();

    record Cube(String format, Volume volume, Keywords keywords) implements Contents {}

    /** {@code units} are the format's, for columns that state none. */
    record Rows(String format, Table table, Keywords keywords, Units units) implements Contents {}
}
