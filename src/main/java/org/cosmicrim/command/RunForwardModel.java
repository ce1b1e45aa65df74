package org.cosmicrim.command;

import ij.ImagePlus;
import java.util.Map;
import java.util.Objects;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.numeric.RealType;
import org.cosmicrim.field.Values;
import org.cosmicrim.field.Volume;
import org.cosmicrim.forward.Bias;
import org.cosmicrim.task.Forward;
import org.cosmicrim.task.Session;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(
        type = Command.class,
        label = "Forward Model",
        description =
                "Evolves a linear field by gravity, with quadratic Lagrangian bias. The result states its bias and noise.",
        headless = true)
public final class RunForwardModel extends EngineCommand {
    @Parameter(label = "Initial field", description = "A linear overdensity, or a hyperstack of them.", persist = false)
    public RandomAccessibleInterval<? extends RealType<?>> input;

    @Parameter(label = Help.BOX_LABEL, description = Help.BOX, required = false, persist = false)
    public @Nullable Double box;

    @Parameter(
            label = Help.VALUES_LABEL,
            description = Help.VALUES,
            choices = {AUTO, "overdensity", "density"},
            required = false,
            persist = false)
    public String values = AUTO;

    @Parameter(label = "Redshift", description = "The redshift to evolve to.", required = false, persist = false)
    public double redshift;

    @Parameter(
            label = "Linear bias b1",
            description = "0, with b2 = 0, gives the matter. The sample's halos have 1.09.",
            required = false,
            persist = false)
    public double b1;

    @Parameter(
            label = "Quadratic bias b2",
            description = "The sample's halos have 0.34.",
            required = false,
            persist = false)
    public double b2;

    @Parameter(
            label = "Noise power (Mpc/h)^3",
            description = "White noise to add. Shot noise is 1 over the number density.",
            required = false,
            persist = false)
    public double noise;

    @Parameter(
            label = "Noise seed",
            description = "Each further frame takes the next seed.",
            required = false,
            persist = false)
    public long seed = 1;

    @Parameter(
            label = "Gravity",
            description = Help.GRAVITY,
            choices = {"zeldovich", "2lpt", "pm"},
            required = false,
            persist = false)
    public String gravity = "2lpt";

    @Parameter(
            label = "Redshift space along",
            description = "Move the field into redshift space along this axis.",
            choices = {"none", "x", "y", "z"},
            required = false,
            persist = false)
    public String rsd = "none";

    @Parameter(type = ItemIO.OUTPUT, description = "The evolved overdensity.")
    public DescribedImage result;

    @Override
    void execute(Session session) {
        DescribedImage image = DescribedImage.of(input);
        Bias bias = new Bias(b1, b2);
        result = DescribedImage.of(image.titleOf("evolved"), image.eachFrame(frame -> {
            Volume initial = choice(Values.class, values).toOverdensity(image.volume(frame, box));
            return perform(
                    session,
                    new Forward(
                            initial,
                            bias,
                            redshift,
                            noise,
                            seed + frame,
                            Objects.requireNonNull(gravity(gravity)),
                            axis(rsd)),
                    frame,
                    image.frameCount());
        }));
    }

    @Override
    public Map<String, Object> statedValues(ImagePlus image) {
        return Stated.box(image);
    }
}
