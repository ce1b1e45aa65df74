package org.cosmicrim.field;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a reader found out about a catalogue's rows.
 *
 * @param hosts the rows' host halos; null if every row is a halo
 * @param massError why the masses are unusable; null if they are valid. It is thrown only when they are used
 * @param notes the reader's decisions, which every run shows
 */
public record ReadReport(@Nullable Hosts hosts, @Nullable String massError, List<String> notes) {
    static final ReadReport EMPTY = new ReadReport(null, null, List.of());

    ReadReport withoutHosts() {
        return new ReadReport(null, massError, notes);
    }
}
