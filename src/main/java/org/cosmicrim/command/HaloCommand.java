package org.cosmicrim.command;

import ij.ImagePlus;
import java.io.File;
import java.util.Arrays;
import java.util.Map;
import org.cosmicrim.BadInputException;
import org.cosmicrim.field.BoxSize;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.io.table.ColumnChoice;
import org.cosmicrim.io.table.Units;
import org.cosmicrim.task.Simulations;
import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Parameter;

/** A command that reads halos. */
public abstract class HaloCommand extends EngineCommand {
    @Parameter(label = Help.BOX_LABEL, description = Help.BOX, required = false, persist = false)
    public @Nullable Double box;

    @Parameter(label = "Redshift", description = Help.REDSHIFT, required = false, persist = false)
    public @Nullable Double redshift;

    @Parameter(
            label = Help.WEIGHT_LABEL,
            description = Help.WEIGHT,
            choices = {AUTO, "mass", "number"},
            required = false,
            persist = false)
    public String weight = AUTO;

    /** Every STEM-halos.fits in the folder, each with its STEM-initial.fits. */
    Simulations simulations(File folder) {
        File[] catalogues = folder.listFiles((parent, name) -> name.endsWith("-halos.fits"));
        if (catalogues == null || catalogues.length == 0) {
            throw new BadInputException(folder
                    + ": no simulations here; give a folder with pairs of STEM-halos.fits and STEM-initial.fits");
        }
        return Simulations.read(
                Arrays.stream(catalogues).map(File::toPath).sorted().toList(),
                optionalChoice(Weighting.class, weight),
                new ReadingChoices(BoxSize.of(box), redshift, ColumnChoice.AUTOMATIC, Units.UNKNOWN, null, false));
    }

    @Override
    public Map<String, Object> statedValues(ImagePlus image) {
        return Stated.halos(image);
    }
}
