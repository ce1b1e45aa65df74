package org.cosmicrim.task;

import org.cosmicrim.Progress;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.field.Volume;

/** The halos' overdensity on a grid, by cloud-in-cell. */
public record Paint(Halos halos) implements Task<Volume> {
    private static final int FLOATS_PER_CELL = 8;

    @Override
    public Volume perform(Session session, Progress progress) {
        Workspace workspace = session.fourier(halos.box(), FLOATS_PER_CELL).workspace();
        float[] values = halos.observe(workspace, () -> halos.box().lattice(workspace))
                .overdensity()
                .toArray();
        halos.data().reportReading(progress);
        return new Volume(values, halos.box(), halos.description().after("painted from a " + halos.summary()));
    }
}
