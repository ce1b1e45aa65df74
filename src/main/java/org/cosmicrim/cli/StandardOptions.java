package org.cosmicrim.cli;

import org.cosmicrim.reconstruction.Convention;
import org.cosmicrim.task.StandardSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

final class StandardOptions {
    @Option(
            names = "--bias",
            paramLabel = "B",
            description = "For standard: the halos' linear bias. Default: measured from their power.")
    @Nullable
    Double bias;

    @Option(
            names = "--smoothing",
            paramLabel = "R",
            description =
                    "For standard: the Gaussian's radius in Mpc/h. Default: chosen from the data's noise, or 10 with --shifted.")
    @Nullable
    Double smoothing;

    @Option(
            names = "--convention",
            paramLabel = "recsym|reciso",
            description =
                    "For standard, in redshift space: shift the lattice like the halos, or by the real-space flow. Default: recsym.")
    @Nullable
    Convention convention;

    StandardSettings settings() {
        return new StandardSettings(bias, smoothing, convention);
    }
}
