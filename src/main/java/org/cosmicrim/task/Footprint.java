package org.cosmicrim.task;

import java.util.function.IntPredicate;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.network.Sweep;

/** How a network is to run in the memory that there is: whole, or in the thickest slabs that fit. */
record Footprint(int slabDepth, int floatsPerCell) {
    /** In halos. Thinner slabs would spend over a third of their time on those. */
    private static final int THINNEST = 4;

    /** In halos. Thicker slabs gain little, and so are used only with this much memory to spare for the pool. */
    private static final int THICK = 8;

    private static final double SPARE = 1.2;

    /** If nothing fits, it is the least that would do. */
    static Footprint of(Architecture architecture, Grid grid, IntPredicate fits) {
        Footprint least = new Footprint(Sweep.WHOLE, architecture.floatsPerCell());
        int multiple = architecture.gridMultiple();
        int halo = architecture.halo();
        boolean enough = fits.test(least.floatsPerCell);
        for (int slabs = 2; !enough && grid.nz() / slabs >= THINNEST * halo; slabs++) {
            int depth = (grid.nz() / multiple + slabs - 1) / slabs * multiple;
            int floats = architecture.floatsPerCellInSlabs((depth + 2.0 * halo) / grid.nz());
            if (floats < least.floatsPerCell) {
                least = new Footprint(depth, floats);
                enough = fits.test((int) (floats * (depth > THICK * halo ? SPARE : 1)));
            }
        }
        return least;
    }
}
