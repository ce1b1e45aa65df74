package org.cosmicrim.command;

import java.io.File;
import java.util.List;
import org.cosmicrim.field.Extent;
import org.cosmicrim.field.Volume;
import org.cosmicrim.task.Generate;
import org.cosmicrim.task.Session;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;

@Plugin(
        type = Command.class,
        label = "Generate Initial Field",
        description = "Draws a random linear overdensity at z = 0, in the default cosmology.",
        headless = true)
public final class GenerateInitialField extends EngineCommand {
    @Parameter(label = Help.BOX_LABEL, description = "The periodic cube's side.", required = false, persist = false)
    public double box = 400;

    @Parameter(label = Help.GRID_LABEL, description = Help.GRID, required = false, persist = false)
    public @Nullable Integer grid;

    @Parameter(label = "Seed", description = "The same seed gives the same field.", required = false, persist = false)
    public long seed = 1;

    @Parameter(
            label = Help.POWER_LABEL,
            description = Help.POWER,
            style = FileWidget.OPEN_STYLE,
            required = false,
            persist = false)
    public @Nullable File power;

    @Parameter(type = ItemIO.OUTPUT, description = "The linear field.")
    public DescribedImage result;

    @Override
    void execute(Session session) {
        Volume field = perform(session, new Generate(Extent.cube(box).divided(grid), powerTable(power), seed));
        result = DescribedImage.of("initial-" + seed, List.of(field));
    }
}
