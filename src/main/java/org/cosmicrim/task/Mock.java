package org.cosmicrim.task;

import java.util.List;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.Growth;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Content;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Distortion;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.GaussianField;
import org.cosmicrim.field.Resampling;
import org.cosmicrim.field.Volume;
import org.cosmicrim.mock.Simulation;
import org.jspecify.annotations.Nullable;

/**
 * An N-body mock: a Gaussian field, 2LPT, FastPM gravity and friends-of-friends halos. {@code particles} is a cube with
 * a particle for each cell. One run gives the heaviest halos at each redshift, down to {@code density} in (h/Mpc)³, and
 * the true field on {@code grid} cells a side. Without a {@code power} table, Eisenstein-Hu is used.
 */
public record Mock(
        Box particles,
        int steps,
        int meshFactor,
        List<Double> redshifts,
        double density,
        @Nullable Integer grid,
        Cosmology cosmology,
        @Nullable LinearPower power,
        long seed)
        implements Task<Mock.Result> {
    public static final int STEPS = 40;
    public static final int MESH_FACTOR = 2;
    public static final double DENSITY = 1e-3;

    /** The true linear field at z = 0, and a catalogue for each redshift, in the order asked for. */
    public record Result(Volume initial, List<Catalogue> halos) {}

    public Mock {
        redshifts = redshifts.stream().map(Growth::checkedRedshift).distinct().toList();
        if (redshifts.isEmpty()) {
            throw new BadInputException("no redshift is given; give one or more");
        }
    }

    @Override
    public Result perform(Session session, Progress progress) {
        Simulation simulation = new Simulation(particles, steps, meshFactor, redshifts, density, cosmology);
        Box truthBox = particles.extent().divided(grid);
        if (truthBox.grid().nx() > particles.grid().nx()) {
            throw new BadInputException("a grid of " + truthBox.grid() + " is finer than the " + particles.grid()
                    + " particles; give a smaller grid, or more particles");
        }
        Fourier fourier = session.fourier(particles, simulation.floatsPerParticle());
        Description linear =
                new Description(Content.LINEAR, 0.0, cosmology, null, null, Distortion.NONE, null, List.of());
        LinearPower prior = session.linearPower(power, linear);
        Tensor spectrum = GaussianField.spectrum(fourier, prior::at, seed);
        Description drawn = new Generate(particles, power, seed).described(linear);
        Volume initial = Resampling.resampled(spectrum, particles, truthBox, drawn);
        return new Result(initial, simulation.halos(fourier, spectrum, drawn, progress));
    }
}
