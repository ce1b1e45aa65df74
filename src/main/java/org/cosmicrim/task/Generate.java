package org.cosmicrim.task;

import org.cosmicrim.Progress;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Content;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.GaussianField;
import org.cosmicrim.field.Volume;
import org.jspecify.annotations.Nullable;

/** A random linear field at z = 0 in the default cosmology. Without a {@code power} table, Eisenstein-Hu is used. */
public record Generate(Box box, @Nullable LinearPower power, long seed) implements Task<Volume> {
    private static final int FLOATS_PER_CELL = 8;

    @Override
    public Volume perform(Session session, Progress progress) {
        Fourier fourier = session.fourier(box, FLOATS_PER_CELL);
        LinearPower prior = session.linearPower(power, Description.UNKNOWN);
        return new Volume(GaussianField.draw(fourier, prior::at, seed).toArray(), box, described(Description.UNKNOWN));
    }

    /** With the cosmology that {@code known} states. */
    Description described(Description known) {
        return known.derived(Content.LINEAR, 0)
                .after("Gaussian field with " + (power == null ? "Eisenstein-Hu" : "tabulated") + " power, seed "
                        + seed);
    }
}
