package org.cosmicrim.cli;

import java.nio.file.Path;
import java.util.List;
import org.cosmicrim.field.Dataset;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.Figures;
import org.cosmicrim.io.JsonReports;
import org.cosmicrim.io.TextTables;
import org.cosmicrim.spectra.Multipoles;
import org.cosmicrim.task.MeasureMultipoles;
import org.cosmicrim.task.Session;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "power",
        description =
                "Measure a power spectrum: P as it is on the grid, and P0, P2 and P4 without the window and shot noise.")
final class PowerCli extends Subcommand {
    @Parameters(paramLabel = "INPUT", description = "A volume, or a catalogue to paint first.")
    Path input;

    @Mixin
    ReportOptions report;

    @Mixin
    HaloOptions haloOptions;

    @Mixin
    GridOption grid;

    @Mixin
    FactOptions facts;

    @Option(
            names = "--painted",
            description = "A volume from another program was painted by cloud-in-cell: divide out that window.")
    boolean painted;

    @Option(
            names = "--shot-noise",
            paramLabel = "P",
            description = "In (Mpc/h)^3. Default: the Poisson value, where the input tells it.")
    @Nullable
    Double shotNoise;

    @Override
    int run(Session session) {
        report.reservePlot(List.of(input));
        Dataset read = haloOptions.read(input);
        Multipoles power = perform(session, input, () -> {
            Dataset data = facts.facts().appliedTo(read);
            return data instanceof Volume volume
                    ? MeasureMultipoles.of(volume, painted, shotNoise)
                    : MeasureMultipoles.of(grid.settle(data, haloOptions), shotNoise);
        });
        report.draw(() -> Figures.power(power));
        out().print(report.json ? JsonReports.power(power) + "\n" : TextTables.power(power));
        return 0;
    }
}
