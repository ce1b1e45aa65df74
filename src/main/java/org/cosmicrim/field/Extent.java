package org.cosmicrim.field;

import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.jspecify.annotations.Nullable;

/** The sides of a periodic box, in Mpc/h. */
public record Extent(double x, double y, double z) {
    /** The cell size in Mpc/h that a default grid aims for, and that the bundled networks were trained on. */
    public static final double DEFAULT_CELL = 6.25;

    /** The factor by which a default cell may differ from {@link #DEFAULT_CELL} in order to tile an oblong box. */
    private static final double CELL_SIZE_RANGE = 1.6;

    private static final int MAX_SEARCHED_CELL_COUNT = 100_000;

    public Extent {
        if (!(Math.min(x, Math.min(y, z)) > 0 && Double.isFinite(x + y + z))) {
            throw new BadInputException("the box size is " + Numbers.brief(Math.min(x, Math.min(y, z)))
                    + "; give a positive length in Mpc/h");
        }
    }

    public static Extent cube(double side) {
        return new Extent(side, side, side);
    }

    /** In (Mpc/h)³. */
    public double volume() {
        return x * y * z;
    }

    public Extent times(double scale) {
        return new Extent(x * scale, y * scale, z * scale);
    }

    public double side(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    /** A grid with the given number of cells along x; by default the one that {@link #chooseCellCount} returns. */
    public Box divided(@Nullable Integer cellsAlongX) {
        long nx = cellsAlongX != null ? cellsAlongX : chooseCellCount();
        double cell = x / nx;
        Box box = new Box(Box.checkedGrid(nx, Math.round(y / cell), Math.round(z / cell)), cell);
        if (!isTiledBy(cell)) {
            throw new BadInputException("cells of " + Numbers.brief(cell) + " Mpc/h do not tile a box of " + this
                    + "; choose a grid whose cells divide every side");
        }
        return box;
    }

    /**
     * Returns the cell count along x whose cells tile every side and are nearest {@link #DEFAULT_CELL}. Counts that give
     * multiples of 4 on every side, which the networks need, take precedence.
     */
    private long chooseCellCount() {
        double ideal = Math.min(x / DEFAULT_CELL, Box.MOST_CELLS);
        long nearest = 4 * Math.max(1, Math.round(ideal / 4));
        if (isTiledBy(4 * x / nearest) || ideal > MAX_SEARCHED_CELL_COUNT) {
            return nearest;
        }
        List<Long> tilingCounts = LongStream.rangeClosed(
                        (long) Math.max(4, ideal / CELL_SIZE_RANGE), (long) (ideal * CELL_SIZE_RANGE))
                .filter(count -> isTiledBy(x / count))
                .boxed()
                .sorted(Comparator.comparingDouble(count -> Math.abs(count - ideal)))
                .toList();
        return tilingCounts.stream()
                .filter(count -> isTiledBy(4 * x / count))
                .findFirst()
                .or(() -> tilingCounts.stream().findFirst())
                .orElse(nearest);
    }

    private boolean isTiledBy(double length) {
        return DoubleStream.of(x, y, z)
                .allMatch(side -> Math.abs(Math.round(side / length) * length / side - 1) <= 1e-4);
    }

    @Override
    public String toString() {
        return (x == y && y == z ? "" : Numbers.brief(x) + " x " + Numbers.brief(y) + " x ") + Numbers.brief(z)
                + " Mpc/h";
    }
}
