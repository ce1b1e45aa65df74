package org.cosmicrim.task;

import java.nio.file.Path;
import org.cosmicrim.Words;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.field.Volume;
import org.cosmicrim.forward.Bias;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.reconstruction.Observation;
import org.cosmicrim.reconstruction.Starts;
import org.jspecify.annotations.Nullable;

/** The first estimate of an optimiser, or of the paper's network. */
public sealed interface StartChoice {
    record Named(Architecture.Start start) implements StartChoice {}

    /** A linear field at z = 0, such as a network's result to polish. */
    record Given(Volume field) implements StartChoice {}

    /** Returns an optimiser's first estimate, which is zero if {@code choice} is null. */
    static Tensor createField(@Nullable StartChoice choice, Lpt lpt, Bias bias, Observation observation, long seed) {
        Workspace workspace = lpt.fourier().workspace();
        if (choice instanceof Given given) {
            return workspace.column(given.field().values());
        }
        if (choice instanceof Named named) {
            return named.start() == Architecture.Start.NOISE
                    ? workspace.column(Starts.noise(lpt.fourier().box(), seed))
                    : workspace.scoped(() -> new Starts(lpt, bias).standard(observation));
        }
        return workspace.filled(observation.overdensity().shape(), 0);
    }

    /** "noise", "standard", or else a volume file's name. */
    static StartChoice named(String name, @Nullable Double side) {
        return Words.choice(Architecture.Start.class, name)
                .<StartChoice>map(Named::new)
                .orElseGet(() -> new Given(Simulations.readTruth(Path.of(name), ReadingChoices.ofBox(side))));
    }
}
