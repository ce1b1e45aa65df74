package org.cosmicrim.command;

import java.io.File;
import org.cosmicrim.field.BoxSize;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Dataset;
import org.cosmicrim.field.Values;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.io.table.ColumnChoice;
import org.cosmicrim.io.table.Units;
import org.cosmicrim.task.HaloFacts;
import org.cosmicrim.task.Halos;
import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;

/** A command that works on one set of observed halos. */
public abstract class ObservedCommand extends HaloCommand {
    @Parameter(
            label = "Redshift space along",
            description =
                    "The line of sight of halos that are in redshift space already; Import Catalogue moves them into it. auto: what the data state.",
            choices = {AUTO, "x", "y", "z"},
            required = false,
            persist = false)
    public String rsd = AUTO;

    @Parameter(
            label = "Mass scatter (dex)",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "The error of the masses' logarithms. Default: what the data state, or 0.",
            required = false,
            persist = false)
    public @Nullable Double massScatter;

    @Parameter(
            label = "Number density (h/Mpc)^3",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "Keeps a catalogue's heaviest halos, or states a volume's number density.",
            required = false,
            persist = false)
    public @Nullable Double density;

    HaloFacts facts() {
        return new HaloFacts(axis(rsd), massScatter, density);
    }

    Halos halos(DescribedImage image, int frame, String values) {
        return halos(facts().appliedTo(choice(Values.class, values).toOverdensity(image.volume(frame, box))), null);
    }

    Halos halos(Dataset data, @Nullable Integer grid) {
        return Halos.of(data, optionalChoice(Weighting.class, weight), grid, redshift);
    }

    Catalogue catalogue(File file, BoxSize boxSize, String columns, String units, String dataset, boolean subhalos) {
        return new ReadingChoices(boxSize, redshift, ColumnChoice.parse(columns), Units.parse(units), dataset, subhalos)
                .readCatalogue(file.toPath());
    }
}
