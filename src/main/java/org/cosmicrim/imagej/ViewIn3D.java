package org.cosmicrim.imagej;

import ij.Executer;
import ij.IJ;
import ij.ImagePlus;
import ij.plugin.Orthogonal_Views;
import ij.process.StackConverter;
import java.awt.GraphicsEnvironment;
import java.awt.Rectangle;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.numeric.RealType;
import org.cosmicrim.BadInputException;
import org.cosmicrim.command.CosmicCommand;
import org.cosmicrim.command.DescribedImage;
import org.cosmicrim.command.Help;
import org.cosmicrim.command.Stated;
import org.cosmicrim.field.Volume;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(
        type = Command.class,
        label = "View in 3D",
        description =
                "Shows overdensities in orange and underdensities in blue, in Fiji's 3D Viewer or as a rotating projection with orthogonal views.")
public final class ViewIn3D extends CosmicCommand {
    private static final String UNIVERSE = "ij3d.Image3DUniverse";

    @Parameter(label = "Volume", description = "The image to view.", persist = false)
    public RandomAccessibleInterval<? extends RealType<?>> input;

    @Parameter(label = Help.BOX_LABEL, description = Help.BOX, required = false, persist = false)
    public @Nullable Double box;

    @Parameter(
            label = "Frame",
            description = "Of a hyperstack, counted from 1. Default: the last.",
            required = false,
            persist = false)
    public @Nullable Integer frame;

    @Parameter(
            label = "Smoothing (voxels)",
            description = "The radius of a Gaussian that brings out the large structures. 0 leaves the field as it is.",
            required = false,
            persist = false)
    public double smoothing = 1.5;

    @Parameter(
            label = "Share shown (%)",
            description =
                    "This much of the volume is shown at the high end, and as much at the low end. The rest is clear.",
            required = false,
            persist = false)
    public double share = 3;

    @Parameter(
            label = "Viewer",
            description = "auto takes the 3D Viewer where it is installed.",
            choices = {AUTO, "projection"},
            required = false,
            persist = false)
    public String viewer = AUTO;

    @Override
    protected void execute() {
        DescribedImage image = DescribedImage.of(input);
        int chosen = Objects.requireNonNullElse(frame, image.frameCount());
        if (chosen < 1 || chosen > image.frameCount()) {
            throw new BadInputException("frame is " + chosen + "; give one from 1 to " + image.frameCount());
        }
        if (GraphicsEnvironment.isHeadless()) {
            throw new BadInputException("there is no display to draw on; leave this command out of a headless run");
        }
        Volume volume = BadInputException.naming(image.title(), () -> image.volume(chosen - 1, box));
        ImagePlus extremes = new Extremes(smoothing, share).of(image.titleOf("extremes"), volume);
        if (viewer.equalsIgnoreCase(AUTO)
                && IJ.getClassLoader().getResource(UNIVERSE.replace('.', '/') + ".class") != null) {
            render(extremes);
        } else {
            ImagePlus turns = project(extremes, image.titleOf("rotating"));
            ImagePlus slices =
                    DescribedImage.of(image.titleOf("slices"), List.of(volume)).toImagePlus();
            Outputs.show(slices);
            if (slices.getWindow() != null) { // batch mode has no windows to tie together
                showOrthogonalViews(slices);
                Rectangle corner = slices.getWindow().getBounds(); // the views lie to its right and below it
                turns.getWindow().setLocation(corner.x + corner.width, corner.y + corner.height);
                new Executer("Start Animation [\\]", turns);
            }
        }
    }

    @Override
    public Map<String, Object> statedValues(ImagePlus image) {
        return Stated.box(image);
    }

    /** ImageJ opens them on another thread, which fails if a macro goes on to close the image before it is done. */
    private static void showOrthogonalViews(ImagePlus slices) {
        Orthogonal_Views.stop();
        IJ.run(slices, "Orthogonal Views", "");
        ImagePlus lastOpened = Orthogonal_Views.getInstance().getXZImage();
        for (int waited = 0; waited < 3000 && lastOpened.getWindow() == null; waited += 20) {
            IJ.wait(20);
        }
        IJ.wait(200);
    }

    /** By reflection, because only Fiji has the viewer. */
    private static void render(ImagePlus extremes) {
        try {
            Class<?> type = IJ.getClassLoader().loadClass(UNIVERSE);
            Object universe = type.getConstructor().newInstance();
            type.getMethod("show").invoke(universe);
            type.getMethod("addVoltex", ImagePlus.class).invoke(universe, extremes);
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new BadInputException(
                    "the 3D Viewer did not start (" + Objects.requireNonNullElse(e.getCause(), e)
                            + "); use the projection (viewer=projection)",
                    e);
        }
    }

    /** In RGB, so that the brightest red and the brightest blue along each ray both show. */
    private static ImagePlus project(ImagePlus extremes, String title) {
        new StackConverter(extremes).convertToRGB();
        extremes.setCalibration(null);
        IJ.run(
                extremes,
                "3D Project...",
                "projection=[Brightest Point] axis=Y-Axis slice=1 initial=0 total=360 rotation=5"
                        + " lower=1 upper=255 opacity=0 surface=100 interior=50");
        // Each new image has a lower ID, and after Esc there is none.
        ImagePlus turns = OpenImages.all().stream()
                .filter(image -> image.getID() < extremes.getID() && image.getBitDepth() == 24)
                .findFirst()
                .orElseThrow(CancellationException::new);
        turns.setTitle(OpenImages.unusedTitle(title));
        turns.getCalibration().fps = 12;
        Outputs.enlarge(turns);
        return turns;
    }
}
