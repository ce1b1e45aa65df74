package org.cosmicrim.cli;

import org.cosmicrim.field.Dataset;
import org.cosmicrim.task.Halos;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

final class GridOption {
    @Option(
            names = "--grid",
            paramLabel = "N",
            description = "Cells along x for a catalogue. Default: the multiple of 4 nearest to cells of 6.25 Mpc/h.")
    @Nullable
    Integer cells;

    Halos settle(Dataset data, HaloOptions options) {
        return Halos.of(data, options.weighting, cells, options.redshift);
    }
}
