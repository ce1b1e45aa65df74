package org.cosmicrim.cli;

import org.cosmicrim.io.ReadingChoices;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A true field is often stored in one file with the halos or an estimate, so it has a name of its own. */
final class TruthOption {
    @Option(
            names = "--truth-dataset",
            paramLabel = "NAME",
            description = "The array or extension that holds the truth, of several in its file.")
    @Nullable
    String dataset;

    ReadingChoices choices(InputOptions input) {
        return ReadingChoices.of(input.getBoxSize(), dataset);
    }
}
