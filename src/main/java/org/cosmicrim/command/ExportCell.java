package org.cosmicrim.command;

import java.io.File;
import java.util.Locale;
import org.cosmicrim.io.ModelFiles;
import org.cosmicrim.reconstruction.Model;
import org.cosmicrim.task.Export;
import org.cosmicrim.task.Session;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;

@Plugin(
        type = Command.class,
        label = "Export Cell",
        description = "Writes a model's cell as a DeepLearning4J ComputationGraph.",
        headless = true)
public final class ExportCell extends EngineCommand {
    @Parameter(
            label = "Graph file",
            description = "A name that ends in .zip.",
            style = FileWidget.SAVE_STYLE,
            persist = false)
    public File output;

    @Parameter(
            label = "Network",
            description = "A bundled one.",
            choices = {"default", "best", "paper"},
            required = false,
            persist = false)
    public String network = "default";

    @Parameter(
            label = "Model file",
            description = "A .rim file, in place of a bundled network.",
            style = FileWidget.OPEN_STYLE,
            required = false,
            persist = false)
    public @Nullable File model;

    @Parameter(
            label = "Cells along a side",
            description = "The size of cube that the graph takes.",
            required = false,
            persist = false)
    public int grid = 64;

    @Parameter(
            label = "Step",
            description = "The step whose bias the default cell gets.",
            required = false,
            persist = false)
    public int step = 1;

    @Parameter(label = "Stage", description = "Which of several networks in a row.", required = false, persist = false)
    public int stage = 1;

    @Parameter(label = "Overwrite", description = "Replace an existing file.", required = false, persist = false)
    public boolean overwrite;

    @Override
    void execute(Session session) {
        Model chosen =
                model == null ? Export.modelNamed(network.toLowerCase(Locale.ROOT)) : ModelFiles.read(model.toPath());
        progress().note("wrote " + perform(session, new Export(chosen, grid, stage, step, output.toPath(), overwrite)));
    }
}
