package org.cosmicrim.cli;

import org.cosmicrim.task.Mock;
import picocli.CommandLine.Option;

/** How an N-body run is made, and how many of its halos are kept. */
final class SimulationOptions {
    @Option(
            names = "--steps",
            paramLabel = "S",
            description = "The N-body run's time steps. Default: ${DEFAULT-VALUE}.")
    int steps = Mock.STEPS;

    @Option(
            names = "--mesh-factor",
            paramLabel = "B",
            description = "Force mesh cells for each particle along a side. Default: ${DEFAULT-VALUE}.")
    int meshFactor = Mock.MESH_FACTOR;

    @Option(
            names = "--density",
            paramLabel = "n",
            description =
                    "Keeps the heaviest halos, down to this number density in (h/Mpc)^3. Default: ${DEFAULT-VALUE}.")
    double density = Mock.DENSITY;
}
