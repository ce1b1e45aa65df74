package org.cosmicrim.cli;

import java.nio.file.Path;
import java.util.List;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Dataset;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.io.table.ColumnChoice;
import org.cosmicrim.io.table.Units;
import org.cosmicrim.task.Simulations;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How halos are to be read. */
final class HaloOptions {
    @Option(
            names = "--weight",
            paramLabel = "mass|number",
            description =
                    "How halos are weighted. Default: by mass where there are masses; for standard, by a root of it.")
    @Nullable
    Weighting weighting;

    @Mixin
    InputOptions input = new InputOptions();

    @Option(
            names = "--redshift",
            paramLabel = "Z",
            description = "The halos' redshift. Default: what the file states, or 0.")
    @Nullable
    Double redshift;

    @Option(
            names = "--columns",
            paramLabel = "LIST",
            description =
                    "Columns by name or number, as x,y,z[,mass][,vx,vy,vz] or as pairs such as mass=M200c,pos=Centre."
                            + " Default: told from their names.")
    String columns = "";

    @Option(
            names = "--units",
            paramLabel = "LIST",
            description = "Such as 'kpc/h,1e10 Msun/h,km/s'. Default: what the file states, or Mpc/h and km/s.")
    String units = "";

    @Option(names = "--subhalos", description = "Keep the rows that a parent column or a flag marks as subhalos.")
    boolean keepSubhalos;

    ReadingChoices choices() {
        return new ReadingChoices(
                input.getBoxSize(),
                redshift,
                ColumnChoice.parse(columns),
                Units.parse(units),
                input.dataset,
                keepSubhalos);
    }

    Dataset read(Path file) {
        return choices().read(file);
    }

    Catalogue readCatalogue(Path file) {
        return choices().readCatalogue(file);
    }

    Simulations simulations(List<Path> catalogues) {
        return Simulations.read(catalogues, weighting, choices());
    }
}
