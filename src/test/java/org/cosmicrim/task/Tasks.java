package org.cosmicrim.task;

import org.cosmicrim.Boxes;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.EngineChoice;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Dataset;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.ReadingChoices;

/** The sample box, and one engine for the tests of tasks. */
final class Tasks {
    static final Catalogue HALOS = Boxes.sample();
    static final Volume TRUTH = ReadingChoices.ofBox(null).readVolume(Sample.INITIAL.file());

    private Tasks() {}

    static <T> T run(Task<T> task) {
        return Session.shared(EngineChoice.ND4J).run(task, Progress.SILENT);
    }

    static Halos halos(Dataset data) {
        return Halos.of(data, null, null, null);
    }
}
