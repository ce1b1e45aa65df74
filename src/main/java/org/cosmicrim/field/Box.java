package org.cosmicrim.field;

import java.util.stream.IntStream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Points;
import org.cosmicrim.compute.Products;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.Cosmology;

/** A periodic box of cubic cells, {@code cellSize} Mpc/h on a side. Grid point i lies at i·cellSize. */
public record Box(Grid grid, double cellSize) {
    /** Three fields on a grid twice as fine must still fit one array. */
    public static final int MOST_CELLS = 640 * 640 * 640;

    /** 3·H0²/(8π·G), in (Msun/h)/(Mpc/h)³. */
    private static final double CRITICAL_DENSITY = 2.77536627e11;

    public Box {
        checkedGrid(grid.nx(), grid.ny(), grid.nz());
        if (!(cellSize > 1e-3 && cellSize < 1e4)) {
            throw new BadInputException("the cells would be " + Numbers.brief(cellSize)
                    + " Mpc/h wide; give the box size as a positive length in Mpc/h");
        }
    }

    /** Refuses a grid that is too small or too large, before anything is allocated for it. */
    public static Grid checkedGrid(long nx, long ny, long nz) {
        if (Math.min(nx, Math.min(ny, nz)) < 4 || (double) nx * ny * nz > MOST_CELLS) {
            throw new BadInputException("the grid is " + nx + "x" + ny + "x" + nz
                    + "; give a 3D volume with at least 4 cells a side and at most 640^3 in all");
        }
        return new Grid((int) nx, (int) ny, (int) nz);
    }

    public static Box cube(int side, double length) {
        return new Box(Grid.cube(side), length / side);
    }

    public double length(int axis) {
        return grid.side(axis) * cellSize;
    }

    public Extent extent() {
        return new Extent(length(0), length(1), length(2));
    }

    /** In (Mpc/h)³. */
    public double volume() {
        return grid.cells() * Math.pow(cellSize, 3);
    }

    public boolean isCube() {
        return grid.equals(Grid.cube(grid.nx()));
    }

    /** The matter in a cell at the mean density, in Msun/h: the mass of a particle that stands for it. */
    public double cellMass(Cosmology cosmology) {
        return CRITICAL_DENSITY * cosmology.omegaMatter() * Math.pow(cellSize, 3);
    }

    /** The spacing of the modes along the shortest side, in h/Mpc. It is the width of a shell. */
    public double fundamental() {
        return 2 * Math.PI / Math.min(length(0), Math.min(length(1), length(2)));
    }

    public double nyquist() {
        return Math.PI / cellSize;
    }

    public Box doubled() {
        return new Box(grid.doubled(), cellSize / 2);
    }

    public boolean matches(Box other) {
        return grid.equals(other.grid) && Math.abs(cellSize / other.cellSize - 1) < 1e-4;
    }

    public Points points(Term positions) {
        return new Points(grid, (float) cellSize, positions.evaluate());
    }

    /** The position of every grid point, as planes x, y and z. */
    public Tensor lattice(Workspace workspace) {
        return Products.of(
                workspace,
                grid,
                IntStream.range(0, 3)
                        .<Products.Factor>mapToObj(own -> (axis, index) -> axis == own ? index * cellSize : 1)
                        .toList());
    }

    @Override
    public String toString() {
        return grid + " cells of " + Numbers.brief(cellSize) + " Mpc/h";
    }
}
