package org.cosmicrim.command;

import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.task.Sample;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(
        type = Command.class,
        label = "Open Sample",
        description =
                "Opens the sample's painted halos: 400 Mpc/h at z = 0, from an N-body simulation that no bundled model was trained on.",
        headless = true)
public final class OpenSample extends CosmicCommand {
    @Parameter(
            label = "Also open the true initial field",
            description = "To compare a reconstruction with.",
            required = false,
            persist = false)
    public boolean truth = true;

    @Parameter(type = ItemIO.OUTPUT, description = "The true initial field.")
    public @Nullable DescribedImage initial;

    @Parameter(type = ItemIO.OUTPUT, description = "The halos' overdensity, weighted by mass.")
    public DescribedImage result;

    @Override
    protected void execute() {
        initial = truth ? open(Sample.INITIAL) : null;
        result = open(Sample.PAINTED);
    }

    static DescribedImage open(Sample sample) {
        return OpenVolume.read(sample.file(), ReadingChoices.ofBox(null));
    }
}
