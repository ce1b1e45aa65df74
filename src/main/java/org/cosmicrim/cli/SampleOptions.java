package org.cosmicrim.cli;

import org.cosmicrim.field.Axis;
import org.cosmicrim.task.HaloFacts;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which halos are used, and how well their masses are known. */
final class SampleOptions {
    @Option(
            names = "--mass-scatter",
            paramLabel = "DEX",
            description = "The error that the masses' logarithms already have. Default: what the file states, or 0.")
    @Nullable
    Double massScatter;

    @Option(
            names = "--density",
            paramLabel = "n",
            description = "In (h/Mpc)^3. Keeps a catalogue's heaviest halos, or states a volume's number density.")
    @Nullable
    Double density;

    HaloFacts facts(@Nullable Axis lineOfSight) {
        return new HaloFacts(lineOfSight, massScatter, density);
    }
}
