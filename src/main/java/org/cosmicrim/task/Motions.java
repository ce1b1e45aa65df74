package org.cosmicrim.task;

import java.util.List;
import java.util.Optional;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.Growth;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Gravity;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.forward.Motion;
import org.cosmicrim.forward.ParticleMesh;

/** The models of gravity that a session prepares. */
final class Motions {
    private Motions() {}

    /** Gravity to the data's redshift, in their space. */
    static Motion of(Session session, Fourier fourier, Description data, Gravity gravity) {
        Cosmology cosmology = data.cosmologyOrDefault();
        double redshift = data.redshiftOrZero();
        Axis lineOfSight = data.distortion().lineOfSight();
        Object key = List.of(gravity, cosmology, redshift, Optional.ofNullable(lineOfSight));
        return switch (gravity) {
            case LPT2 -> session.lpt(fourier, data);
            case ZELDOVICH ->
                session.prepared(
                        Motion.class, key, () -> Lpt.zeldovich(fourier, Growth.at(cosmology, redshift), lineOfSight));
            case PM ->
                session.prepared(Motion.class, key, () -> new ParticleMesh(fourier, cosmology, redshift, lineOfSight));
        };
    }

    /** The floats for each cell that a run forwards needs. */
    static int floatsPerCell(Gravity gravity) {
        return gravity == Gravity.PM ? 60 : 40;
    }

    /** The floats for each cell that a gradient needs beyond those for 2LPT. */
    static int extraFloatsPerCell(Gravity gravity) {
        int mesh = ParticleMesh.MESH_FACTOR * ParticleMesh.MESH_FACTOR * ParticleMesh.MESH_FACTOR;
        return gravity == Gravity.PM ? 6 * (ParticleMesh.STEPS + 4) + 12 * mesh : 0;
    }
}
