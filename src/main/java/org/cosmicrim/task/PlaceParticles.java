package org.cosmicrim.task;

import org.cosmicrim.Progress;
import org.cosmicrim.compute.Term;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.Growth;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Volume;
import org.cosmicrim.forward.InitialConditions;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.forward.Particles;

/** Initial conditions for an N-body code: a particle for each cell of a linear field, moved by 2LPT to a redshift. */
public record PlaceParticles(Volume initial, double redshift) implements Task<InitialConditions> {
    public static final double REDSHIFT = 49;

    /** Enough for the writer too. */
    private static final int FLOATS_PER_CELL = 32;

    @Override
    public InitialConditions perform(Session session, Progress progress) {
        InitialConditions.checkBox(initial.box());
        Fourier fourier = session.fourier(initial.box(), FLOATS_PER_CELL);
        Volume linear = initial.asLinearToday();
        Description made = linear.description().atRedshift(redshift).after("particles placed by 2LPT");
        Cosmology cosmology = made.cosmologyOrDefault();
        InitialConditions placed = fourier.workspace().tidily(() -> {
            Particles particles = Lpt.start(fourier, fourier.spectrum(linear), Growth.at(cosmology, redshift));
            Term velocities = particles.rates().times(Particles.velocityPerRate(cosmology, redshift));
            return new InitialConditions(
                    particles.positions().toArray(), velocities.evaluate().toArray(), linear.box(), made);
        });
        fourier.workspace().trim();
        return placed;
    }
}
