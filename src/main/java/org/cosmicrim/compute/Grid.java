package org.cosmicrim.compute;

/** A periodic lattice. Cell (x, y, z) is stored at (z·ny + y)·nx + x. */
public record Grid(int nx, int ny, int nz) {
    public static Grid cube(int side) {
        return new Grid(side, side, side);
    }

    public int side(int axis) {
        return axis == 0 ? nx : axis == 1 ? ny : nz;
    }

    public int cells() {
        return Math.multiplyExact(Math.multiplyExact(nx, ny), nz);
    }

    /** Modes along x in a real field's spectrum, which stores only k_x ≥ 0. */
    public int modesX() {
        return nx / 2 + 1;
    }

    public int modes() {
        return modesX() * ny * nz;
    }

    public Grid halved() {
        return new Grid(nx / 2, ny / 2, nz / 2);
    }

    public Grid doubled() {
        return new Grid(2 * nx, 2 * ny, 2 * nz);
    }

    public boolean isMultipleOf(int factor) {
        return nx % factor == 0 && ny % factor == 0 && nz % factor == 0;
    }

    @Override
    public String toString() {
        return nx + "x" + ny + "x" + nz;
    }
}
