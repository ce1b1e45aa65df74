package org.cosmicrim.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.cosmicrim.Progress;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.Figures;
import org.cosmicrim.io.OutputGuard;
import org.cosmicrim.io.OutputKind;
import org.cosmicrim.io.PngFiles;
import org.cosmicrim.io.TextTables;
import org.cosmicrim.spectra.Comparison;
import org.cosmicrim.task.Compare;
import org.cosmicrim.task.Halos;
import org.cosmicrim.task.Paint;
import org.cosmicrim.task.Reconstruct;
import org.cosmicrim.task.Sample;
import org.cosmicrim.task.Session;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Reconstruct the sample box, print the scores, and draw the truth beside the result.")
final class DemoCli extends Subcommand {
    private static final int SLICES = 4;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description = "Default: ${DEFAULT-VALUE}.")
    Path folder = Path.of("cosmicrim-demo");

    @Mixin
    OverwriteOption overwrite;

    @Override
    int run(Session session) {
        OutputGuard guard = overwrite.createGuard(List.of());
        Path resultFile = guard.reserve(folder.resolve("reconstructed.fits"), OutputKind.RECONSTRUCTION);
        Path fieldsFile = guard.reserve(folder.resolve("fields.png"), OutputKind.PLOT);
        Path scoresFile = guard.reserve(folder.resolve("scores.png"), OutputKind.PLOT);
        Path input = Sample.HALOS.file();
        Halos halos = Sample.halos();
        Volume truth = Sample.truth();
        Volume result = perform(session, input, () -> new Reconstruct(halos)).field();
        Comparison comparison = perform(session, input, () -> new Compare(result, truth));
        out().print(TextTables.summary(comparison));
        out().flush();

        Map<String, Volume> panels = new LinkedHashMap<>();
        panels.put("Halos today (400 x 400 x 25 Mpc/h)", session.run(new Paint(halos), Progress.SILENT));
        panels.put("Reconstructed initial field", result);
        panels.put("True initial field", truth);
        write(result, resultFile, typed());
        PngFiles.write(Figures.slabs(panels, SLICES, 2.2), fieldsFile);
        PngFiles.write(Figures.comparison(comparison, result).getProcessor(), scoresFile);
        err().println("wrote reconstructed.fits, fields.png and scores.png in " + folder);
        return 0;
    }
}
