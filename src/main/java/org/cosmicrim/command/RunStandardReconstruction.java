package org.cosmicrim.command;

import java.io.File;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.numeric.RealType;
import org.cosmicrim.reconstruction.Convention;
import org.cosmicrim.task.MethodSettings;
import org.cosmicrim.task.Reconstruct;
import org.cosmicrim.task.Session;
import org.cosmicrim.task.StandardSettings;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;

@Plugin(
        type = Command.class,
        label = "Standard Reconstruction",
        description =
                "Moves the halos back along the smoothed Zel'dovich flow (Eisenstein et al. 2007). It suits any grid, redshift and number density.",
        headless = true)
public final class RunStandardReconstruction extends ObservedCommand {
    @Parameter(label = "Halos", description = Help.HALOS, persist = false)
    public RandomAccessibleInterval<? extends RealType<?>> input;

    @Parameter(
            label = Help.VALUES_LABEL,
            description = Help.VALUES,
            choices = {AUTO, "overdensity", "density"},
            required = false,
            persist = false)
    public String values = AUTO;

    @Parameter(label = "Smoothing (Mpc/h)", description = Help.SMOOTHING, required = false, persist = false)
    public @Nullable Double smoothing;

    @Parameter(label = "Bias", description = Help.BIAS, required = false, persist = false)
    public @Nullable Double bias;

    @Parameter(
            label = Help.POWER_LABEL,
            description = Help.POWER,
            style = FileWidget.OPEN_STYLE,
            required = false,
            persist = false)
    public @Nullable File power;

    @Parameter(
            label = "Convention",
            description =
                    "In redshift space: recsym, the default, keeps the large-scale distortion in the shifted halos, and reciso removes it.",
            choices = {AUTO, "recsym", "reciso"},
            required = false,
            persist = false)
    public String convention = AUTO;

    @Parameter(label = Help.NO_CHECK_LABEL, description = Help.NO_CHECK, required = false, persist = false)
    public boolean noCheck;

    @Parameter(type = ItemIO.OUTPUT, description = Help.RECONSTRUCTED)
    public DescribedImage result;

    @Override
    void execute(Session session) {
        DescribedImage image = DescribedImage.of(input);
        MethodSettings settings = MethodSettings.ofStandard(
                        new StandardSettings(bias, smoothing, optionalChoice(Convention.class, convention)),
                        powerTable(power))
                .withCheckRequired(!noCheck);
        result = DescribedImage.of(
                image.titleOf("standard"),
                image.eachFrame(frame -> perform(
                                session,
                                new Reconstruct(halos(image, frame, values), settings, false),
                                frame,
                                image.frameCount())
                        .field()));
    }
}
