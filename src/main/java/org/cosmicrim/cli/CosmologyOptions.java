package org.cosmicrim.cli;

import org.cosmicrim.cosmology.Cosmology;
import picocli.CommandLine.Option;

/** A flat cosmology. */
final class CosmologyOptions {
    @Option(names = "--omega-m", paramLabel = "X", description = "Matter density. Default: ${DEFAULT-VALUE}.")
    double omegaMatter = Cosmology.DEFAULT.omegaMatter();

    @Option(names = "--omega-b", paramLabel = "X", description = "Baryon density. Default: ${DEFAULT-VALUE}.")
    double omegaBaryon = Cosmology.DEFAULT.omegaBaryon();

    @Option(names = "--hubble", paramLabel = "h", description = "H0 over 100 km/s/Mpc. Default: ${DEFAULT-VALUE}.")
    double hubble = Cosmology.DEFAULT.hubble();

    @Option(names = "--ns", paramLabel = "X", description = "Spectral index. Default: ${DEFAULT-VALUE}.")
    double spectralIndex = Cosmology.DEFAULT.spectralIndex();

    @Option(names = "--sigma8", paramLabel = "X", description = "At z = 0. Default: ${DEFAULT-VALUE}.")
    double sigma8 = Cosmology.DEFAULT.sigma8();

    Cosmology cosmology() {
        return new Cosmology(omegaMatter, omegaBaryon, hubble, spectralIndex, sigma8);
    }
}
