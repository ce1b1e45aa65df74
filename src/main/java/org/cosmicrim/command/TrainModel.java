package org.cosmicrim.command;

import java.io.File;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cosmicrim.io.ModelFiles;
import org.cosmicrim.io.OutputGuard;
import org.cosmicrim.io.OutputKind;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.reconstruction.InputKind;
import org.cosmicrim.reconstruction.Range;
import org.cosmicrim.task.Session;
import org.cosmicrim.task.Simulations;
import org.cosmicrim.task.Train;
import org.cosmicrim.training.Plan;
import org.cosmicrim.training.Variety;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;

@Plugin(
        type = Command.class,
        label = "Train Model",
        description =
                "Trains a network on simulations whose initial fields are known. A stopped run can be resumed from its last checkpoint.",
        headless = true)
public final class TrainModel extends HaloCommand {
    @Parameter(
            label = "Simulations",
            description = Help.SIMULATIONS,
            style = FileWidget.DIRECTORY_STYLE,
            persist = false)
    public File folder;

    @Parameter(
            label = "Model file",
            description = "A name that ends in .rim.",
            style = FileWidget.SAVE_STYLE,
            persist = false)
    public File output;

    @Parameter(
            label = "The model will be given a",
            description = "volume for Reconstruct Initial Field, catalogue for Reconstruct Catalogue.",
            choices = {"catalogue", "volume"},
            required = false,
            persist = false)
    public String input = "catalogue";

    @Parameter(
            label = Help.POWER_LABEL,
            description = Help.POWER,
            style = FileWidget.OPEN_STYLE,
            required = false,
            persist = false)
    public @Nullable File power;

    @Parameter(label = Help.WIDTH_LABEL, description = Help.WIDTH, required = false, persist = false)
    public @Nullable Integer width;

    @Parameter(label = Help.STEPS_LABEL, description = Help.STEPS, required = false, persist = false)
    public @Nullable Integer steps;

    @Parameter(label = "Updates", description = "How long to train each stage.", required = false, persist = false)
    public int updates = 1000;

    @Parameter(
            label = "Learning rate",
            description = "Adam's rate at its peak. Default: 0.004, or 0.0015 for the paper's network.",
            required = false,
            persist = false)
    public @Nullable Double rate;

    @Parameter(
            label = "Seed",
            description = "For the first weights and the order of the boxes.",
            required = false,
            persist = false)
    public long seed = 1;

    @Parameter(
            label = "Boxes held out",
            description = "The last boxes are only scored. Default: one in ten.",
            required = false,
            persist = false)
    public @Nullable Integer holdOut;

    @Parameter(
            label = "Checkpoint every (updates)",
            description = "Scores go to the Log as often.",
            required = false,
            persist = false)
    public int checkpointEvery = 100;

    @Parameter(
            label = "Resume",
            description = "Go on from the checkpoint beside the model file, if it is there.",
            required = false,
            persist = false)
    public boolean resume;

    @Parameter(label = "Overwrite", description = "Replace a finished model.", required = false, persist = false)
    public boolean overwrite;

    @Parameter(
            label = "Network",
            description = "Which cell to train.",
            choices = {"default", "paper"},
            required = false,
            persist = false)
    public String network = "default";

    @Parameter(
            label = "Start",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "What the paper's network starts from.",
            choices = {"standard", "noise"},
            required = false,
            persist = false)
    public String start = "standard";

    @Parameter(
            label = "Stages",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "Networks in a row, each trained on the last one's output.",
            required = false,
            persist = false)
    public int stages = 1;

    @Parameter(
            label = "Go on from",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "Start from this model's weights. It may be narrower.",
            style = FileWidget.OPEN_STYLE,
            required = false,
            persist = false)
    public @Nullable File from;

    @Parameter(
            label = "Number density (h/Mpc)^3",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "Keeps the heaviest halos. One number, or two with a comma for a range.",
            required = false,
            persist = false)
    public String density = "";

    @Parameter(
            label = "Cell size (Mpc/h)",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "Default: that of the true fields. One number, or two with a comma for a range.",
            required = false,
            persist = false)
    public String cell = "";

    @Parameter(
            label = "Mass scatter (dex)",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "An error to add to the masses. One number, or two with a comma for a range.",
            required = false,
            persist = false)
    public String massScatter = "";

    @Parameter(
            label = "Either weighting",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "Train one network for weights by mass and by number.",
            required = false,
            persist = false)
    public boolean eitherWeight;

    @Parameter(
            label = "Redshift space",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "Move the halos by their velocities along one axis.",
            required = false,
            persist = false)
    public boolean redshiftSpace;

    @Parameter(
            label = "Recompute steps",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "Recompute each step in the backward pass, to save memory. It is done anyway where needed.",
            required = false,
            persist = false)
    public boolean recompute;

    @Override
    void execute(Session session) {
        new OutputGuard(Stream.ofNullable(from).map(File::toPath).toList(), overwrite)
                .reserve(output.toPath(), OutputKind.MODEL);
        Simulations simulations = simulations(folder);
        Architecture.Kind kind = choice(Architecture.Kind.class, network);
        Plan plan = new Plan(
                choice(InputKind.class, input),
                simulations.weighting(),
                Architecture.of(kind, width, steps, choice(Architecture.Start.class, start), stages),
                new Variety(
                        Range.parse(density), Range.parse(cell), Range.parse(massScatter), eitherWeight, redshiftSpace),
                updates,
                Objects.requireNonNullElse(rate, Plan.usualRate(kind)),
                seed);
        int heldOut = Objects.requireNonNullElse(holdOut, Train.defaultHoldOut(simulations));
        String command = Setting.of(getClass()).stream()
                .filter(setting -> !setting.text(this).isEmpty())
                .map(setting -> setting.key() + "=" + setting.text(this))
                .collect(Collectors.joining(" ", "Train Model ", ""));
        perform(
                session,
                new Train(
                        simulations,
                        plan,
                        powerTable(power),
                        from == null ? null : ModelFiles.read(from.toPath()),
                        recompute,
                        heldOut,
                        checkpointEvery,
                        resume,
                        output.toPath(),
                        command));
        progress().note("wrote " + output);
    }
}
