package org.cosmicrim.cli;

import org.cosmicrim.field.Values;
import picocli.CommandLine.Option;

final class ValuesOption {
    @Option(
            names = "--values",
            paramLabel = "overdensity|density",
            description = "What a volume holds: delta, or else 1 + delta or counts. Default: told from the voxels.")
    Values held = Values.AUTO;
}
