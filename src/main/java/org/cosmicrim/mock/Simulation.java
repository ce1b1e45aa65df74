package org.cosmicrim.mock;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Scope;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.forward.Leapfrog;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.forward.Schedule;

/** An N-body run in a cube with a particle for each cell, from a linear field to halos at some redshifts. */
public final class Simulation {
    /** Halos of fewer particles are too often chance groups, or missed. */
    private static final int RELIABLE_MEMBERS = 20;

    private final Box box;
    private final int meshFactor;
    private final List<Double> redshifts;
    private final long wanted;
    private final Cosmology cosmology;
    private final Schedule schedule;
    private final Leapfrog leapfrog;

    /** Keeps the heaviest halos, down to {@code density} in (h/Mpc)³. */
    public Simulation(Box box, int steps, int meshFactor, List<Double> redshifts, double density, Cosmology cosmology) {
        if (!box.isCube()) {
            throw new BadInputException("the box is " + box.extent() + "; halos are found only in a cube");
        }
        double most = 0.1 / HaloFinder.FEWEST_MEMBERS / Math.pow(box.cellSize(), 3); // already far more than ever form
        if (!(density * box.volume() >= 1 && density <= most)) {
            throw new BadInputException("the number density is " + Numbers.brief(density) + ", and " + box.grid()
                    + " particles in " + box.extent() + " allow " + Numbers.brief(1 / box.volume()) + " to "
                    + Numbers.brief(most) + " (h/Mpc)^3; change the density, the particles or the box");
        }
        wanted = Math.round(density * box.volume());
        this.box = box;
        this.meshFactor = meshFactor;
        this.redshifts = redshifts;
        this.cosmology = cosmology;
        schedule = new Schedule(cosmology, steps, redshifts);
        leapfrog = new Leapfrog(box, meshFactor, schedule);
    }

    /** At the peak: the mesh, four vectors of particles, one more for an output on the way, and the linear field. */
    public int floatsPerParticle() {
        return Math.max(8, meshFactor * meshFactor * meshFactor) + (redshifts.size() > 1 ? 22 : 19);
    }

    /** The heaviest halos at each redshift, from the spectrum of the linear field at z = 0 on the particles' grid. */
    public List<Catalogue> halos(Fourier fourier, Tensor linear, Description origin, Progress progress) {
        Workspace workspace = fourier.workspace();
        HaloFinder finder = new HaloFinder(box, cosmology);
        String step = "FastPM with " + box.grid() + " particles, " + schedule.steps() + " steps, mesh factor "
                + meshFactor + "; friends-of-friends halos";
        Map<Double, Catalogue> found = new HashMap<>();
        Scope scope = workspace.scope();
        try (scope) {
            Leapfrog.Observer observer = (redshift, particles) -> {
                workspace.spareHeap(); // the finder takes the mesh's memory
                Catalogue halos = finder.heaviest(particles, redshift, wanted);
                noteShortfall(halos, progress);
                found.put(
                        redshift,
                        halos.described(
                                origin.atRedshift(redshift).ofHalos(null, null).after(step)));
            };
            leapfrog.run(Lpt.start(fourier, linear, schedule.firstGrowth()), Leapfrog.Order.FREE, observer, progress);
        }
        return redshifts.stream()
                .map(redshift -> Objects.requireNonNull(found.get(redshift)))
                .toList();
    }

    private void noteShortfall(Catalogue halos, Progress progress) {
        float lightest = Objects.requireNonNull(halos.masses())[halos.count() - 1];
        long members = Math.round(lightest / box.cellMass(cosmology));
        String when = "At z = " + Numbers.brief(halos.description().redshiftOrZero());
        if (halos.count() < wanted) {
            progress.note(when + " only " + halos.count() + " of the " + wanted
                    + " halos have formed; more particles or steps would give more.");
        } else if (members < RELIABLE_MEMBERS) {
            progress.note(when + " the lightest halo has only " + members + " particles; those under "
                    + RELIABLE_MEMBERS + " are unreliable.");
        }
    }
}
