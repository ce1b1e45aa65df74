package org.cosmicrim.field;

import java.util.stream.IntStream;
import org.cosmicrim.compute.Grid;

/** A cursor over the stored modes of a box: k_x ≥ 0, with k_x fastest. Wavenumbers are in h/Mpc. */
public final class Mode {
    private final Grid grid;
    private final double cellSize;
    private final double[][] wavenumbers;
    private final int[] index = {-1, 0, 0};
    private int number = -1;
    private double length;

    public Mode(Box box) {
        grid = box.grid();
        cellSize = box.cellSize();
        // One more than there are, for the step past the last mode.
        wavenumbers = IntStream.range(0, 3)
                .mapToObj(axis -> IntStream.rangeClosed(0, grid.side(axis))
                        .mapToDouble(i -> wavenumber(box, axis, i))
                        .toArray())
                .toArray(double[][]::new);
    }

    /** Moves to the next mode; false once there is none. */
    public boolean next() {
        if (++index[0] == grid.modesX()) {
            index[0] = 0;
            if (++index[1] == grid.ny()) {
                index[1] = 0;
                index[2]++;
            }
        }
        length = Math.sqrt(k(0) * k(0) + k(1) * k(1) + k(2) * k(2));
        return ++number < grid.modes();
    }

    /** This mode's row in a spectrum. */
    public int number() {
        return number;
    }

    public double k(int axis) {
        return wavenumbers[axis][index[axis]];
    }

    static double wavenumber(Box box, int axis, int index) {
        int side = box.grid().side(axis);
        return 2 * Math.PI / box.length(axis) * (2 * index > side ? index - side : index);
    }

    public double k() {
        return length;
    }

    /** False for the mean, and where any component is at Nyquist: derivatives drop those modes. */
    public boolean isInside() {
        return number > 0 && 2 * index[0] != grid.nx() && 2 * index[1] != grid.ny() && 2 * index[2] != grid.nz();
    }

    /** How many modes of the full spectrum this one stands for. */
    public int twins() {
        return twins(grid, index[0]);
    }

    static int twins(Grid grid, int x) {
        return x == 0 || 2 * x == grid.nx() ? 1 : 2;
    }

    /** The factor by which cloud-in-cell painting damps this mode. */
    public double paintingWindow() {
        double window = 1;
        for (int axis = 0; axis < 3; axis++) {
            double phase = k(axis) * cellSize / 2;
            window *= phase == 0 ? 1 : Math.sin(phase) / phase;
        }
        return window * window;
    }
}
