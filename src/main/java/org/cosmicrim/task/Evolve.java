package org.cosmicrim.task;

import java.util.List;
import org.cosmicrim.Progress;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Volume;
import org.cosmicrim.mock.Simulation;

/** The halos that form from a given linear field, at each of the simulation's redshifts. The two must share a box. */
public record Evolve(Volume initial, Simulation simulation) implements Task<List<Catalogue>> {
    @Override
    public List<Catalogue> perform(Session session, Progress progress) {
        Fourier fourier = session.fourier(initial.box(), simulation.floatsPerParticle());
        Volume linear = initial.asLinearToday();
        return simulation.halos(fourier, fourier.spectrum(linear), linear.description(), progress);
    }
}
