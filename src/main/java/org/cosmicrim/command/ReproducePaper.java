package org.cosmicrim.command;

import ij.ImagePlus;
import ij.measure.ResultsTable;
import java.io.File;
import org.cosmicrim.task.Reproduce;
import org.cosmicrim.task.Reproduction;
import org.cosmicrim.task.Session;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;

@Plugin(
        type = Command.class,
        label = "Reproduce the Paper",
        description =
                "Runs every method on the sample box, and draws the paper's Figures 2, 3 and 4. It takes a few minutes.",
        headless = true)
public final class ReproducePaper extends EngineCommand {
    @Parameter(
            label = "Folder",
            description = "Also write the figures and the table here.",
            style = FileWidget.DIRECTORY_STYLE,
            required = false,
            persist = false)
    public @Nullable File output;

    @Parameter(
            label = "Overwrite",
            description = "Replace the files of an earlier run.",
            required = false,
            persist = false)
    public boolean overwrite;

    @Parameter(
            type = ItemIO.OUTPUT,
            label = "Methods",
            description = "A row for each method: r_c, t_f, bits, gradients and seconds.")
    public ResultsTable table;

    @Parameter(type = ItemIO.OUTPUT, description = "Projections of the initial and halo fields.")
    public ImagePlus figure2;

    @Parameter(type = ItemIO.OUTPUT, description = "r_c and t_f of each method.")
    public ImagePlus figure3;

    @Parameter(type = ItemIO.OUTPUT, description = "r_c and t_f after each step.")
    public ImagePlus figure4;

    @Override
    void execute(Session session) {
        if (output != null) {
            Reproduction.checkFolder(output.toPath(), overwrite);
        }
        Reproduction done = perform(session, Reproduce.ofSample());
        if (output != null) {
            done.write(output.toPath());
        }
        table = ResultsTables.trials(done.trials());
        figure2 = new ImagePlus("Figure 2", done.figure2());
        figure3 = new ImagePlus("Figure 3", done.figure3());
        figure4 = new ImagePlus("Figure 4", done.figure4());
    }
}
