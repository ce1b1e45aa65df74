package org.cosmicrim.field;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;

/** Catches a wrong box size or unit, and a piece of a box. Any of them would give a wrong field with no sign. */
final class BoxFilling {
    private static final int SLABS = 200;
    private static final int ENOUGH_TO_FILL = 1000;
    /** In Mpc/h. Halos closer than this cluster, and count as fewer independent points. */
    private static final double CLUSTERING_LENGTH = 20;

    private static final double LEAST_CHANCE = 1e-7;
    /** A block this wide, in Mpc/h, that should hold this many halos is never empty, even in a void. */
    private static final double BLOCK_SIDE = 50;

    private static final int HALOS_PER_BLOCK = 100;
    private static final int MOST_BLOCKS_A_SIDE = 8;

    /** The fraction of a side by which rounded coordinates may exceed it. */
    private static final double ROUNDING_TOLERANCE = 0.001;

    /** Relative to the mean density. A box that is too small gives 1, and halos displaced past the edge give less. */
    private static final double MIN_OVERFLOW_DENSITY = 0.55;

    private static final int MIN_OVERFLOW_ROW_COUNT = 20;

    private final float[] positions;
    private final Extent extent;
    private final int count;

    private BoxFilling(float[] positions, Extent extent) {
        this.positions = positions;
        this.extent = extent;
        count = positions.length / 3;
    }

    static void check(float[] positions, Extent extent) {
        BoxFilling filling = new BoxFilling(positions, extent);
        List<Overflow> overflows =
                IntStream.range(0, 3).mapToObj(filling::checkAxis).toList();
        // A small catalogue has few rows in the overflow, so it takes all three axes to rule out chance.
        if (overflows.stream().allMatch(overflow -> overflow.rowCount() > 0 && overflow.min() >= 0)
                && overflows.stream().mapToDouble(Overflow::getDensityExcess).sum() > 0) {
            throw overflows.get(0).createError(extent);
        }
        filling.checkBlocks();
    }

    /**
     * The part of one axis's coordinate range, from {@code min} to {@code max}, that exceeds the box's side. It holds
     * {@code rowCount} rows, and would hold {@code uniformRowCount} at the mean density.
     */
    private record Overflow(int axis, double min, double max, int rowCount, double uniformRowCount) {
        /** Halos that were displaced past the edge thin out there. In a box that is too small they keep their density. */
        double getDensityExcess() {
            return rowCount - MIN_OVERFLOW_DENSITY * uniformRowCount;
        }

        BadInputException createError(Extent extent) {
            double ratio = (max - min) / extent.side(axis);
            String hint = ratio > 1.15 && ratio < 1.8
                    ? ". For positions in Mpc with h = " + Numbers.brief(1 / ratio)
                            + ", give --units 'h Mpc/h' with the exact h"
                    : "";
            return new BadInputException(describeRange(axis, min, max) + ", beyond a box of " + extent
                    + "; check the box size (--box) and the unit (--units)" + hint);
        }
    }

    private static String describeRange(int axis, double min, double max) {
        return "xyz".charAt(axis) + " runs from " + Numbers.brief(min) + " to " + Numbers.brief(max);
    }

    private Overflow measureOverflow(int axis, double min, double max) {
        double side = extent.side(axis);
        if (max - min <= (1 + ROUNDING_TOLERANCE) * side) {
            return new Overflow(axis, min, max, 0, 0);
        }
        // The box may lie anywhere in the range, so the placement that leaves the fewest rows outside counts.
        int rowCount = DoubleStream.of(min, (min + max - side) / 2, max - side)
                .mapToInt(start -> (int) IntStream.range(axis * count, (axis + 1) * count)
                        .filter(i -> positions[i] < start || positions[i] > start + side)
                        .count())
                .min()
                .orElseThrow();
        return new Overflow(axis, min, max, rowCount, count * (1 - side / (max - min)));
    }

    private Overflow checkAxis(int axis) {
        double side = extent.side(axis);
        boolean[] filled = new boolean[SLABS];
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            float position = positions[axis * count + i];
            if (!Float.isFinite(position)) {
                throw new BadInputException(
                        "row " + (i + 1) + " has " + "xyz".charAt(axis) + " = " + position + "; remove that row");
            }
            least = Math.min(least, position);
            most = Math.max(most, position);
            filled[slab(axis, i, SLABS)] = true;
        }
        String span = describeRange(axis, least, most);
        Overflow overflow = measureOverflow(axis, least, most);
        if (most - least > 1.5 * side
                || (overflow.getDensityExcess() > 0 && overflow.rowCount() >= MIN_OVERFLOW_ROW_COUNT)) {
            throw overflow.createError(extent);
        }
        double gap = widestGap(filled);
        double independent = 1 / (1.0 / count + Math.pow(CLUSTERING_LENGTH, 3) / extent.volume());
        boolean byChance = independent * Math.pow(1 - gap, independent - 1) > LEAST_CHANCE;
        // Particles on a lattice leave many gaps alike, and one of them at the edge.
        boolean lattice = IntStream.range(0, SLABS).filter(i -> !filled[i]).count() > 4 * gap * SLABS && gap >= 0.01;
        boolean dense = count >= ENOUGH_TO_FILL && !lattice;
        if ((!byChance && !(lattice && gap < 0.06))
                || (count >= 10 && gap > 0.9)
                || (dense && (most - least < 0.98 * side || gap > 0.08))) {
            throw partial(span + " and leaves " + Math.max(1, Math.round(100 * gap)) + "% of a box of " + extent);
        }
        return overflow;
    }

    private int slab(int axis, int row, int slabs) {
        double turns = positions[axis * count + row] / extent.side(axis);
        return Math.min(slabs - 1, (int) ((turns - Math.floor(turns)) * slabs));
    }

    /** As a share of the side, and perhaps across the edge. */
    private static double widestGap(boolean[] filled) {
        int widest = 0;
        int run = 0;
        for (int i = 0; i < 2 * SLABS; i++) {
            run = filled[i % SLABS] ? 0 : run + 1;
            widest = Math.max(widest, run);
        }
        return (double) widest / SLABS;
    }

    /** A missing octant, or the corners around a sphere, leave no slab empty. */
    private void checkBlocks() {
        double shortest = Math.min(extent.x(), Math.min(extent.y(), extent.z()));
        int blocks = (int) Math.min(
                MOST_BLOCKS_A_SIDE, Math.min(shortest / BLOCK_SIDE, Math.cbrt((double) count / HALOS_PER_BLOCK)));
        boolean[] filled = new boolean[blocks * blocks * blocks];
        int empty = filled.length;
        for (int i = 0; i < count && empty > 0; i++) {
            int block = (slab(2, i, blocks) * blocks + slab(1, i, blocks)) * blocks + slab(0, i, blocks);
            empty -= filled[block] ? 0 : 1;
            filled[block] = true;
        }
        if (empty > 0) {
            throw partial("the halos leave " + empty + " of " + filled.length + " blocks of a box of " + extent);
        }
    }

    private static BadInputException partial(String what) {
        return new BadInputException(
                what + " empty; give the whole periodic box, with all its chunks, and its true size");
    }
}
