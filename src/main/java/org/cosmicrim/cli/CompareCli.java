package org.cosmicrim.cli;

import java.nio.file.Path;
import java.util.List;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.Figures;
import org.cosmicrim.io.JsonReports;
import org.cosmicrim.io.TextTables;
import org.cosmicrim.spectra.Comparison;
import org.cosmicrim.task.Compare;
import org.cosmicrim.task.Session;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "compare", description = "Score an estimate against the truth: r_c, t_f and the bits recovered.")
final class CompareCli extends Subcommand {
    @Parameters(index = "0", paramLabel = "ESTIMATE", description = "A volume.")
    Path estimateFile;

    @Parameters(index = "1", paramLabel = "TRUTH", description = "A volume on the same grid.")
    Path truthFile;

    @Mixin
    ReportOptions report;

    @Mixin
    InputOptions reading;

    @Mixin
    TruthOption truthOption;

    @Override
    int run(Session session) {
        report.reservePlot(List.of(estimateFile, truthFile));
        Volume estimate = reading.readVolume(estimateFile);
        Volume truth = truthOption.choices(reading).readVolume(truthFile);
        Comparison comparison = perform(session, truthFile, () -> new Compare(estimate, truth));
        report.draw(() -> Figures.comparison(comparison, estimate));
        out().print(
                        report.json
                                ? JsonReports.comparison(comparison, estimate, truth) + "\n"
                                : TextTables.provenance("estimate", estimate)
                                        + TextTables.provenance("truth", truth)
                                        + TextTables.comparison(comparison));
        return 0;
    }
}
