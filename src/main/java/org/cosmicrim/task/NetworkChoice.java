package org.cosmicrim.task;

import java.nio.file.Path;
import org.cosmicrim.Words;
import org.cosmicrim.io.ModelFiles;
import org.cosmicrim.reconstruction.Model;

/** Which network a user wants. */
public sealed interface NetworkChoice {
    /** Among the bundled ones. */
    enum Tier implements NetworkChoice {
        DEFAULT,
        /** Wider where there is such a network, and averaged over four reflections of the data. */
        BEST,
        PAPER
    }

    record Own(Model model) implements NetworkChoice {}

    /** A tier's name, or else a model file's. */
    static NetworkChoice named(String name) {
        return Words.choice(Tier.class, name)
                .<NetworkChoice>map(tier -> tier)
                .orElseGet(() -> new Own(ModelFiles.read(Path.of(name))));
    }
}
