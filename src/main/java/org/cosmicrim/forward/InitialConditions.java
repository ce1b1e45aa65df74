package org.cosmicrim.forward;

import org.cosmicrim.BadInputException;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Description;

/** Particles of equal mass at the description's redshift, one for each cell of a cubic box. */
public final class InitialConditions {
    /** The HDF5 library encodes a dataset in one buffer, of at most 2 GiB. */
    private static final int MOST_A_SIDE = 560;

    private final float[] positions;
    private final float[] velocities;
    private final Box box;
    private final Description description;

    /** Takes every x, then every y, then every z, in Mpc/h, and peculiar velocities in km/s likewise. */
    public InitialConditions(float[] positions, float[] velocities, Box box, Description description) {
        this.positions = positions;
        this.velocities = velocities;
        this.box = box;
        this.description = description;
    }

    /** Refuses, before any work is done, a box that could not be written. */
    public static void checkBox(Box box) {
        if (!box.isCube() || box.grid().nx() > MOST_A_SIDE) {
            throw new BadInputException(
                    "the grid is " + box.grid() + "; initial conditions need a cube of at most " + MOST_A_SIDE + "^3");
        }
    }

    /** Not wrapped into the box. */
    public float[] positions() {
        return positions;
    }

    public float[] velocities() {
        return velocities;
    }

    public Box box() {
        return box;
    }

    public Description description() {
        return description;
    }

    public InitialConditions described(Description other) {
        return new InitialConditions(positions, velocities, box, other);
    }
}
