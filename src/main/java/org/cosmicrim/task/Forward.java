package org.cosmicrim.task;

import org.cosmicrim.Numbers;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Term;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Distortion;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.GaussianField;
import org.cosmicrim.field.Gravity;
import org.cosmicrim.field.ModelParameters;
import org.cosmicrim.field.Volume;
import org.cosmicrim.forward.Bias;
import org.cosmicrim.forward.ForwardModel;
import org.cosmicrim.forward.Motion;
import org.jspecify.annotations.Nullable;

/**
 * The forward model's overdensity at a redshift, from a linear field, plus white noise of power {@code noise} in
 * (Mpc/h)³. The result states its bias and noise, so that it can be reconstructed. It is in redshift space along
 * {@code lineOfSight}, unless that is null.
 */
public record Forward(
        Volume initial,
        Bias bias,
        double redshift,
        double noise,
        long seed,
        Gravity gravity,
        @Nullable Axis lineOfSight)
        implements Task<Volume> {
    /** By 2LPT, in real space. */
    public Forward(Volume initial, Bias bias, double redshift, double noise, long seed) {
        this(initial, bias, redshift, noise, seed, Gravity.LPT2, null);
    }

    /** By 2LPT, in real space, without noise. */
    public Forward(Volume initial, Bias bias, double redshift) {
        this(initial, bias, redshift, 0, 0);
    }

    @Override
    public Volume perform(Session session, Progress progress) {
        ModelParameters parameters = new ModelParameters(bias.b1(), bias.b2(), noise, gravity);
        Volume linear = initial.asLinearToday();
        Fourier fourier = session.fourier(linear.box(), Motions.floatsPerCell(gravity));
        Description made =
                linear.description().modelled(parameters, redshift).distorted(new Distortion(lineOfSight, 0));
        Motion motion = Motions.of(session, fourier, made, gravity);
        Term model =
                new ForwardModel(motion, bias).overdensity(fourier.workspace().column(linear.values()));
        String step = "forward model, " + gravity.title() + " to z = " + Numbers.brief(redshift)
                + (lineOfSight == null ? "" : " in redshift space along " + lineOfSight) + ", b1 = " + bias.b1()
                + ", b2 = " + bias.b2();
        if (noise > 0) {
            // The complement, so that the noise is not the initial field again when both have the same seed.
            model = model.plus(GaussianField.draw(fourier, k -> noise, ~seed));
            step += ", noise " + noise + " (Mpc/h)^3, seed " + seed;
        }
        return new Volume(model.evaluate().toArray(), linear.box(), made.after(step));
    }
}
