package org.cosmicrim.forward;

import java.util.List;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.Growth;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Fourier;
import org.jspecify.annotations.Nullable;

/** Particle-mesh gravity as a differentiable forward model: a particle for each grid point, started by 2LPT. */
public final class ParticleMesh implements Motion {
    public static final int STEPS = 5;
    public static final int MESH_FACTOR = 2;

    private final Lpt start;
    private final Leapfrog leapfrog;
    private final Growth growth;
    private final @Nullable Axis lineOfSight;

    public ParticleMesh(Fourier fourier, Cosmology cosmology, double redshift, @Nullable Axis lineOfSight) {
        Schedule schedule = new Schedule(cosmology, STEPS, List.of(redshift));
        start = new Lpt(fourier, schedule.firstGrowth());
        leapfrog = new Leapfrog(fourier.box(), MESH_FACTOR, schedule);
        growth = Growth.at(cosmology, redshift);
        this.lineOfSight = lineOfSight;
    }

    @Override
    public Term positions(Tensor linear) {
        return fourier()
                .workspace()
                .scoped(() -> leapfrog.run(
                                start.particles(linear), Leapfrog.Order.KEPT, (z, seen) -> {}, Progress.SILENT)
                        .seenAlong(lineOfSight)
                        .evaluate());
    }

    @Override
    public Fourier fourier() {
        return start.fourier();
    }

    @Override
    public Growth growth() {
        return growth;
    }

    @Override
    public @Nullable Axis lineOfSight() {
        return lineOfSight;
    }
}
