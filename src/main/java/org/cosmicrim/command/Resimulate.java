package org.cosmicrim.command;

import ij.ImagePlus;
import java.io.File;
import java.util.List;
import java.util.Map;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.numeric.RealType;
import org.cosmicrim.BadInputException;
import org.cosmicrim.field.Gravity;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.GadgetInitialConditions;
import org.cosmicrim.io.OutputGuard;
import org.cosmicrim.io.OutputKind;
import org.cosmicrim.task.Displace;
import org.cosmicrim.task.PlaceParticles;
import org.cosmicrim.task.Regrid;
import org.cosmicrim.task.Restore;
import org.cosmicrim.task.Session;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;

@Plugin(
        type = Command.class,
        label = "Resimulate",
        description = "Restores a reconstruction's missing power from the prior, and makes initial conditions of it.",
        headless = true)
public final class Resimulate extends EngineCommand {
    @Parameter(
            label = "Reconstruction",
            description = "A linear field, such as a reconstruction gives.",
            persist = false)
    public RandomAccessibleInterval<? extends RealType<?>> input;

    @Parameter(label = Help.BOX_LABEL, description = Help.BOX, required = false, persist = false)
    public @Nullable Double box;

    @Parameter(
            label = Help.GRID_LABEL,
            description = "Cells, and particles. Default: the input's.",
            required = false,
            persist = false)
    public @Nullable Integer grid;

    @Parameter(label = "Seed", description = "For the restored modes.", required = false, persist = false)
    public long seed = 1;

    @Parameter(
            label = "Redshift space along",
            description =
                    "The line of sight of the halos that the field was reconstructed from. none: what its history states.",
            choices = {"none", "x", "y", "z"},
            required = false,
            persist = false)
    public String rsd = "none";

    @Parameter(
            label = "Gadget file",
            description = "Also write 2LPT initial conditions, to a name that ends in .hdf5.",
            style = FileWidget.SAVE_STYLE,
            required = false,
            persist = false)
    public @Nullable File gadget;

    @Parameter(label = "Their redshift", description = "Of the initial conditions.", required = false, persist = false)
    public double startRedshift = PlaceParticles.REDSHIFT;

    @Parameter(
            label = Help.POWER_LABEL,
            attrs = @Attr(name = Setting.ADVANCED),
            description = Help.POWER,
            style = FileWidget.OPEN_STYLE,
            required = false,
            persist = false)
    public @Nullable File power;

    @Parameter(
            label = "Displacements",
            description = "Also give the 2LPT displacements to z = 0.",
            required = false,
            persist = false)
    public boolean displacements;

    @Parameter(label = "Use the field as it is", description = "Add no power.", required = false, persist = false)
    public boolean noRestore;

    @Parameter(label = "Overwrite", description = Help.OVERWRITE, required = false, persist = false)
    public boolean overwrite;

    @Parameter(type = ItemIO.OUTPUT, description = "With displacements: x, y and z as frames, in Mpc/h.")
    public @Nullable DescribedImage displaced;

    @Parameter(type = ItemIO.OUTPUT, description = "The linear field with its missing power restored.")
    public DescribedImage result;

    @Override
    void execute(Session session) {
        DescribedImage image = DescribedImage.of(input);
        if (image.frameCount() > 1) {
            throw new BadInputException(image.title() + ": this has several frames; duplicate one");
        }
        if (gadget != null) {
            new OutputGuard(List.of(), overwrite).reserve(gadget.toPath(), OutputKind.INITIAL_CONDITIONS);
        }
        Volume estimate = image.volume(0, box);
        Volume restored = perform(
                session,
                noRestore
                        ? new Regrid(estimate, grid)
                        : new Restore(estimate, grid, powerTable(power), axis(rsd), seed));
        if (gadget != null) {
            GadgetInitialConditions.write(
                    perform(session, new PlaceParticles(restored, startRedshift)), gadget.toPath());
            progress().note("wrote " + gadget);
        }
        displaced = displacements
                ? DescribedImage.of(
                        image.titleOf("displacements"), perform(session, new Displace(restored, 0, Gravity.LPT2)))
                : null;
        result = DescribedImage.of(image.titleOf("restored"), List.of(restored));
    }

    @Override
    public Map<String, Object> statedValues(ImagePlus image) {
        return Stated.box(image);
    }
}
