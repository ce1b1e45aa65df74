package org.cosmicrim.cli;

import java.nio.file.Path;
import java.util.List;
import org.cosmicrim.BadInputException;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.io.OutputGuard;
import org.cosmicrim.io.OutputKind;
import org.cosmicrim.task.HaloFacts;
import org.cosmicrim.task.Halos;
import org.cosmicrim.task.Paint;
import org.cosmicrim.task.Session;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "paint", description = "Paint a catalogue's overdensity on a grid, by cloud-in-cell.")
final class PaintCli extends Subcommand {
    @Parameters(paramLabel = "CATALOGUE", description = "A table of halos.")
    Path input;

    @Mixin
    OutputOptions output;

    @Mixin
    HaloOptions haloOptions;

    @Mixin
    GridOption grid;

    @Option(
            names = "--rsd",
            paramLabel = "x|y|z",
            description = "Move the halos into redshift space along this axis, by their velocities.")
    @Nullable
    Axis lineOfSight;

    @Mixin
    SampleOptions sample;

    @Option(names = "--catalogue", paramLabel = "FITS", description = "Also write the halos as they were painted.")
    @Nullable
    Path catalogueFile;

    @Override
    int run(Session session) {
        OutputGuard guard = output.overwrite.createGuard(List.of(input));
        Path target = guard.reserve(Path.of(output.name), OutputKind.PAINTED_FIELD);
        present(catalogueFile).forEach(file -> guard.reserve(file, OutputKind.PAINTED_CATALOGUE));
        HaloFacts facts = sample.facts(lineOfSight);
        Catalogue read = haloOptions.readCatalogue(input);
        Catalogue catalogue = BadInputException.naming(input, () -> facts.imposedOn(read, haloOptions.redshift));
        Halos halos = BadInputException.naming(input, () -> grid.settle(catalogue, haloOptions));
        write(perform(session, input, () -> new Paint(halos)), target, typed());
        if (catalogueFile != null) {
            DataFiles.write(
                    ((Catalogue) halos.data()).described(catalogue.description().after(typed())), catalogueFile);
        }
        return 0;
    }
}
