package org.cosmicrim.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

final class ArchitectureOptions {
    @Option(
            names = "--width",
            paramLabel = "W",
            description = "Channels at full resolution. Default: 8, or 16 for the paper's network.")
    @Nullable
    Integer width;

    @Option(
            names = "--steps",
            paramLabel = "S",
            description = "Recurrent steps. Default: 4, or 10 for the paper's network.")
    @Nullable
    Integer steps;
}
