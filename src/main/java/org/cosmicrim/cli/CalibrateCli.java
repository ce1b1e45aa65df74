package org.cosmicrim.cli;

import java.nio.file.Path;
import java.util.List;
import org.cosmicrim.forward.Calibration;
import org.cosmicrim.io.FileAccess;
import org.cosmicrim.io.JsonReports;
import org.cosmicrim.io.OutputKind;
import org.cosmicrim.task.Calibrate;
import org.cosmicrim.task.Session;
import org.cosmicrim.task.Simulations;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "calibrate",
        description = "Fit the forward model's bias and noise to simulations, and print them as JSON.")
final class CalibrateCli extends Subcommand {
    @Parameters(
            paramLabel = "STEM-halos.fits",
            arity = "1..*",
            description = "Catalogues, each beside its STEM-initial.fits.")
    List<Path> catalogues;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "JSON",
            description = "Also write the result to this file.")
    @Nullable
    Path output;

    @Mixin
    HaloOptions haloOptions;

    @Mixin
    OverwriteOption overwrite;

    @Override
    int run(Session session) {
        if (output != null) {
            overwrite.createGuard(catalogues).reserve(output, OutputKind.CALIBRATION);
        }
        Simulations simulations = haloOptions.simulations(catalogues);
        Calibration calibration = session.run(new Calibrate(simulations), new TerminalProgress(err()));
        String report =
                JsonReports.calibration(
                                calibration,
                                simulations.box(),
                                simulations.description().after(typed())) + "\n";
        if (output != null) {
            FileAccess.writeText(output, report);
        }
        out().print(report);
        return 0;
    }
}
