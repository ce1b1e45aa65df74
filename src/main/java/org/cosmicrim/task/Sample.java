package org.cosmicrim.task;

import java.nio.file.Path;
import org.cosmicrim.Installation;
import org.cosmicrim.Words;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.io.ReadingChoices;

/** The files of the sample box that comes with the product. No bundled model was trained on it. */
public enum Sample {
    HALOS,
    PAINTED,
    INITIAL;

    public Path file() {
        return Installation.home().resolve("sample-volumes").resolve("check-21-" + Words.of(this) + ".fits");
    }

    public static Halos halos() {
        return Halos.of(DataFiles.read(HALOS.file(), null), null, null, null);
    }

    public static Volume truth() {
        return Simulations.readTruth(INITIAL.file(), ReadingChoices.ofBox(null));
    }
}
