package org.cosmicrim.cli;

import org.cosmicrim.reconstruction.Range;
import org.cosmicrim.training.Variety;
import picocli.CommandLine.Option;

/** How training data are made from simulations. Two numbers give a range, over which one network is trained. */
final class VarietyOptions {
    @Option(
            names = "--density",
            paramLabel = "n[,n]",
            description = "Keep the heaviest halos, to this number density or range of them.")
    String density = "";

    @Option(
            names = "--cell",
            paramLabel = "L[,L]",
            description = "Cell size in Mpc/h, or a range. Default: that of the true fields.")
    String cell = "";

    @Option(
            names = "--mass-scatter",
            paramLabel = "DEX[,DEX]",
            description = "Add this error to the masses, or a range of errors.")
    String massScatter = "";

    @Option(names = "--either-weight", description = "Train one network for weights by mass and by number.")
    boolean eitherWeighting;

    @Option(names = "--redshift-space", description = "Move the halos by their velocities along one axis.")
    boolean redshiftSpace;

    Variety variety() {
        return new Variety(
                Range.parse(density), Range.parse(cell), Range.parse(massScatter), eitherWeighting, redshiftSpace);
    }
}
