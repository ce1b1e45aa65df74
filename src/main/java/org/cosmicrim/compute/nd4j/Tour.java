package org.cosmicrim.compute.nd4j;

import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Points;

/**
 * The order in which points are visited, in pieces. Those that seem to come from a lattice half as fine as their grid
 * are taken a band of rows at a time, sheet after sheet, so that the cells round them stay in the cache. That reads a
 * large field three times as fast. Only speed and rounding depend on the guess.
 */
final class Tour {
    private static final int PIECE = 16 * Clouds.RUN;

    final boolean overLattice;

    /** The points in a sheet of the lattice, or else all of them. */
    final int sheet;

    private final int sheets;

    Tour(Points points) {
        Grid grid = points.grid();
        overLattice = grid.isMultipleOf(2) && grid.cells() == 8L * points.count();
        sheets = overLattice ? grid.nz() / 2 : 1;
        sheet = points.count() / sheets;
    }

    /** At most {@link Clouds#RUN} points. */
    interface Run {
        void visit(int first, int count);
    }

    int pieces() {
        return Team.pieces(sheet, PIECE) * sheets;
    }

    void eachRun(int piece, Run run) {
        int band = piece / sheets * PIECE;
        int start = piece % sheets * sheet + band;
        int end = start + Math.min(PIECE, sheet - band);
        for (int first = start; first < end; first += Clouds.RUN) {
            run.visit(first, Math.min(Clouds.RUN, end - first));
        }
    }
}
