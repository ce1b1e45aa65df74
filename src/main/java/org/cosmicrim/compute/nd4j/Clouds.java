package org.cosmicrim.compute.nd4j;

import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Points;

/** For a run of points, the two cells that each lies between on each axis. Short loops of one job each run fastest. */
final class Clouds {
    static final int RUN = 512;

    private static final int SHEETS_AHEAD = 6;
    private static final int LINE_FLOATS = 16;

    /** The lower and upper cell as offsets into a field, and the upper one's share. */
    static final class Axis {
        final int[] low = new int[RUN];
        final int[] high = new int[RUN];
        final float[] share = new float[RUN];
        private final DeferredSimd<Placing> simd;

        Axis(DeferredSimd<Placing> simd) {
            this.simd = simd;
        }

        /** Positions are wrapped into the grid. */
        void place(float[] positions, int start, int count, float scale, int side, int stride) {
            Placing vectors = simd.loaded();
            for (int i = vectors == null ? 0 : vectors.place(positions, start, count, scale, side, stride, this);
                    i < count;
                    i++) {
                float position = positions[start + i] * scale;
                int cell = (int) position;
                float beyond = position - cell;
                if (beyond < 0 || cell < 0 || cell >= side) {
                    double floor = Math.floor(position);
                    beyond = (float) (position - floor);
                    cell = Math.floorMod((int) floor, side);
                }
                low[i] = cell * stride;
                high[i] = cell + 1 == side ? 0 : (cell + 1) * stride;
                share[i] = beyond;
            }
        }
    }

    final Axis x;
    final Axis y;
    final Axis z;

    /** The points that {@link #choose} kept. */
    final int[] chosen = new int[RUN];

    /** What was read only to bring it into the cache. Keeping it keeps the compiler from dropping the loads. */
    int fetched;

    Clouds(DeferredSimd<Placing> simd) {
        x = new Axis(simd);
        y = new Axis(simd);
        z = new Axis(simd);
    }

    void placeZ(Points points, float[] positions, int first, int count) {
        Grid grid = points.grid();
        z.place(positions, 2 * points.count() + first, count, 1 / points.cellSize(), grid.nz(), grid.nx() * grid.ny());
    }

    void placeXy(Points points, float[] positions, int first, int count) {
        Grid grid = points.grid();
        x.place(positions, first, count, 1 / points.cellSize(), grid.nx(), 1);
        y.place(positions, points.count() + first, count, 1 / points.cellSize(), grid.ny(), grid.nx());
    }

    /**
     * Points that come from a lattice meet a field twice as fine nearly in order, but not so nearly that the processor sees it.
     * Touching the field a few sheets ahead of the run has it streamed into the cache, which halves the time.
     */
    void fetchAhead(Tour tour, int first, float[] fields, int plane, int cells) {
        if (tour.overLattice) {
            int touched = 0;
            for (int ahead = SHEETS_AHEAD; ahead < SHEETS_AHEAD + 2; ahead++) {
                long from = 4 * ((2L * (first / tour.sheet) + ahead) * tour.sheet + first % tour.sheet);
                int end = (int) Math.min(cells, from + 4 * RUN);
                for (int cell = (int) Math.min(end, from); cell < end; cell += LINE_FLOATS) {
                    touched |= Float.floatToRawIntBits(fields[plane + cell]);
                }
            }
            fetched = touched;
        }
    }

    /** Keeps the points that reach the sheets with offsets {@code from} up to {@code to}, and says how many do. */
    int choose(int count, int from, int to) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            chosen[kept] = i;
            kept += (within(z.low[i], from, to) | within(z.high[i], from, to)) >>> 31;
        }
        return kept;
    }

    /** How many of the points' lower and upper sheets are among those. */
    int sheetsWithin(int count, int from, int to) {
        int sheets = 0;
        for (int i = 0; i < count; i++) {
            sheets += (within(z.low[i], from, to) >>> 31) + (within(z.high[i], from, to) >>> 31);
        }
        return sheets;
    }

    /** As a sign bit, since for points in no order a branch would be guessed wrong half of the time. */
    private static int within(int offset, int from, int to) {
        return (offset - to) & ~(offset - from);
    }
}
