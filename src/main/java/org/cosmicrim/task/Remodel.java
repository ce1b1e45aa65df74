package org.cosmicrim.task;

import org.cosmicrim.Progress;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Content;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Volume;
import org.cosmicrim.forward.Bias;

/** Runs a reconstruction forwards again, to show how well it explains the data. */
public record Remodel(Halos halos, Reconstruction reconstruction) implements Task<Remodel.Fit> {
    /** {@code residual} is the data's overdensity less the model's. */
    public record Fit(Volume model, Volume residual) {}

    @Override
    public Fit perform(Session session, Progress progress) {
        Bias bias = reconstruction.bias();
        double redshift = halos.description().redshiftOrZero();
        Axis lineOfSight = halos.description().distortion().lineOfSight();
        Volume model = new Forward(reconstruction.field(), bias, redshift, 0, 0, reconstruction.gravity(), lineOfSight)
                .perform(session, progress);
        float[] data =
                new Paint(halos).perform(session, progress.withoutNotes()).values();
        float[] residual = new float[data.length];
        for (int i = 0; i < data.length; i++) {
            residual[i] = data[i] - model.values()[i];
        }
        Description description =
                model.description().derived(Content.RESIDUAL, redshift).after("data less model");
        return new Fit(model, new Volume(residual, model.box(), description));
    }
}
