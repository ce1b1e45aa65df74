package org.cosmicrim.command;

import java.io.File;
import java.util.List;
import java.util.Objects;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Progress;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.reconstruction.Convention;
import org.cosmicrim.task.Halos;
import org.cosmicrim.task.Method;
import org.cosmicrim.task.MethodSettings;
import org.cosmicrim.task.NetworkChoice;
import org.cosmicrim.task.OptimiserSettings;
import org.cosmicrim.task.Reconstruct;
import org.cosmicrim.task.Reconstruction;
import org.cosmicrim.task.Remodel;
import org.cosmicrim.task.Session;
import org.cosmicrim.task.Simulations;
import org.cosmicrim.task.StandardSettings;
import org.cosmicrim.task.StartChoice;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.widget.FileWidget;

/** Reconstruction by any method, from volumes or from a catalogue. */
public abstract class ReconstructCommand extends ObservedCommand {
    @Parameter(
            label = "Method",
            description =
                    "rim is a trained network, standard is Eisenstein's method, and lbfgs and adam maximise the posterior. auto is rim where a bundled network fits the data, and otherwise lbfgs.",
            choices = {AUTO, "rim", "standard", "lbfgs", "adam"},
            required = false,
            persist = false)
    public String method = AUTO;

    @Parameter(
            label = "Network",
            description = "For rim. best is slower and recovers a little more; paper is the paper's ConvLSTM.",
            choices = {"default", "best", "paper"},
            required = false,
            persist = false)
    public String network = "default";

    @Parameter(
            label = "Every step as a frame",
            description = "Gives the estimate after each RIM step, or each stage of annealing.",
            required = false,
            persist = false)
    public boolean everyStep;

    @Parameter(
            label = "Re-modelled halos and residual",
            description = "Also runs the result forwards, and takes that from the data.",
            required = false,
            persist = false)
    public boolean remodel;

    @Parameter(
            label = Help.POWER_LABEL,
            attrs = @Attr(name = Setting.ADVANCED),
            description = Help.POWER,
            style = FileWidget.OPEN_STYLE,
            required = false,
            persist = false)
    public @Nullable File power;

    @Parameter(
            label = "rim: model",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "A .rim file from Train Model. Default: a bundled one.",
            style = FileWidget.OPEN_STYLE,
            required = false,
            persist = false)
    public @Nullable File model;

    @Parameter(
            label = "standard: smoothing (Mpc/h)",
            attrs = @Attr(name = Setting.ADVANCED),
            description = Help.SMOOTHING,
            required = false,
            persist = false)
    public @Nullable Double smoothing;

    @Parameter(
            label = "standard: bias",
            attrs = @Attr(name = Setting.ADVANCED),
            description = Help.BIAS,
            required = false,
            persist = false)
    public @Nullable Double bias;

    @Parameter(
            label = "lbfgs, adam: b1",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "Linear Lagrangian bias. " + Help.CALIBRATED,
            required = false,
            persist = false)
    public @Nullable Double b1;

    @Parameter(
            label = "lbfgs, adam: b2",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "Quadratic bias. " + Help.CALIBRATED,
            required = false,
            persist = false)
    public @Nullable Double b2;

    @Parameter(
            label = "lbfgs, adam: noise (Mpc/h)^3",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "White noise. " + Help.CALIBRATED,
            required = false,
            persist = false)
    public @Nullable Double noise;

    @Parameter(
            label = "lbfgs, adam: iterations",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "Gradients to spend. Default: 400.",
            required = false,
            persist = false)
    public @Nullable Integer iterations;

    @Parameter(
            label = "lbfgs, adam: gravity",
            attrs = @Attr(name = Setting.ADVANCED),
            description = Help.GRAVITY + " auto: what a forward-model field states, or 2lpt.",
            choices = {AUTO, "zeldovich", "2lpt", "pm"},
            required = false,
            persist = false)
    public String gravity = AUTO;

    @Parameter(
            label = "lbfgs, adam: anneal",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "Smooth the residual at first. auto: yes, unless the start is a file.",
            choices = {AUTO, "yes", "no"},
            required = false,
            persist = false)
    public String anneal = AUTO;

    @Parameter(
            label = "lbfgs, adam: calibrate",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "Correct the amplitude on a quick mock, so that t_f is close to r_c.",
            required = false,
            persist = false)
    public boolean calibrate = true;

    @Parameter(
            label = "standard: convention",
            attrs = @Attr(name = Setting.ADVANCED),
            description =
                    "In redshift space: recsym, the default, keeps the large-scale distortion in the shifted halos, and reciso removes it.",
            choices = {AUTO, "recsym", "reciso"},
            required = false,
            persist = false)
    public String convention = AUTO;

    @Parameter(
            label = "Start",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "The first estimate. auto: standard for the paper's network, and zero for lbfgs and adam.",
            choices = {AUTO, "noise", "standard"},
            required = false,
            persist = false)
    public String start = AUTO;

    @Parameter(
            label = "lbfgs, adam: start file",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "A linear field to go on from, such as a network's result.",
            style = FileWidget.OPEN_STYLE,
            required = false,
            persist = false)
    public @Nullable File startFile;

    @Parameter(
            label = "Seed",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "For the noise start and the calibrating mock.",
            required = false,
            persist = false)
    public long seed = 1;

    @Parameter(
            label = Help.NO_CHECK_LABEL,
            attrs = @Attr(name = Setting.ADVANCED),
            description = Help.NO_CHECK,
            required = false,
            persist = false)
    public boolean noCheck;

    @Parameter(type = ItemIO.OUTPUT, description = "With remodel: the forward model of the result.")
    public @Nullable DescribedImage remodelled;

    @Parameter(type = ItemIO.OUTPUT, description = "With remodel: the data less that model.")
    public @Nullable DescribedImage residual;

    @Parameter(type = ItemIO.OUTPUT, description = Help.RECONSTRUCTED)
    public DescribedImage result;

    record Solved(Reconstruction reconstruction, Remodel.@Nullable Fit fit) {}

    MethodSettings settings() {
        NetworkChoice.Tier tier = choice(NetworkChoice.Tier.class, network);
        Architecture.Start named = optionalChoice(Architecture.Start.class, start);
        if (model != null && tier != NetworkChoice.Tier.DEFAULT) {
            throw new BadInputException("both a network and a model file are chosen; drop one");
        }
        if (startFile != null && named != null) {
            throw new BadInputException("both a start and a start file are chosen; drop one");
        }
        NetworkChoice bundled = tier == NetworkChoice.Tier.DEFAULT ? null : tier;
        StartChoice first = named == null ? null : new StartChoice.Named(named);
        return new MethodSettings(
                choice(Method.class, method),
                powerTable(power),
                model == null ? bundled : NetworkChoice.named(model.getPath()),
                new StandardSettings(bias, smoothing, optionalChoice(Convention.class, convention)),
                new OptimiserSettings(
                        b1,
                        b2,
                        noise,
                        iterations,
                        anneal.equalsIgnoreCase(AUTO) ? null : anneal.equalsIgnoreCase("yes"),
                        gravity(gravity),
                        calibrate),
                startFile == null
                        ? first
                        : new StartChoice.Given(Simulations.readTruth(startFile.toPath(), ReadingChoices.ofBox(box))),
                seed,
                !noCheck);
    }

    Solved solve(Session session, MethodSettings settings, Halos halos, int frame, int frames) {
        Reconstruction found = perform(session, new Reconstruct(halos, settings, everyStep), frame, frames);
        return new Solved(found, remodel ? session.run(new Remodel(halos, found), Progress.SILENT) : null);
    }

    void publish(String source, List<Solved> frames) {
        result = DescribedImage.of(
                DescribedImage.titleOf(source, "reconstructed"),
                frames.stream()
                        .flatMap(frame -> frame.reconstruction().steps().stream())
                        .toList());
        List<Remodel.Fit> fits =
                frames.stream().map(Solved::fit).filter(Objects::nonNull).toList();
        remodelled = fits.isEmpty()
                ? null
                : DescribedImage.of(
                        DescribedImage.titleOf(source, "remodelled"),
                        fits.stream().map(Remodel.Fit::model).toList());
        residual = fits.isEmpty()
                ? null
                : DescribedImage.of(
                        DescribedImage.titleOf(source, "residual"),
                        fits.stream().map(Remodel.Fit::residual).toList());
    }
}
