package org.cosmicrim.command;

import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.numeric.RealType;
import org.cosmicrim.BadInputException;
import org.cosmicrim.task.MethodSettings;
import org.cosmicrim.task.Session;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(
        type = Command.class,
        label = "Reconstruct Initial Field",
        description = "Recovers the linear field at z = 0 from painted halos, or from a field made by Forward Model.",
        headless = true)
public final class ReconstructInitialField extends ReconstructCommand {
    @Parameter(label = "Halos", description = Help.HALOS, persist = false)
    public RandomAccessibleInterval<? extends RealType<?>> input;

    @Parameter(
            label = Help.VALUES_LABEL,
            description = Help.VALUES,
            choices = {AUTO, "overdensity", "density"},
            required = false,
            persist = false)
    public String values = AUTO;

    @Override
    void execute(Session session) {
        DescribedImage image = DescribedImage.of(input);
        if (everyStep && image.frameCount() > 1) {
            throw new BadInputException(
                    image.title() + ": this has frames already; drop every-step, or duplicate one frame");
        }
        MethodSettings settings = settings();
        publish(
                image.title(),
                image.eachFrame(
                        frame -> solve(session, settings, halos(image, frame, values), frame, image.frameCount())));
    }
}
