package org.cosmicrim.compute;

/**
 * A tensor's three axes, slowest first. A row is a cell, a mode or a particle. Physics stacks its fields as planes;
 * networks keep their features as channels; a spectrum has two channels, the real and the imaginary part.
 */
public record Shape(int planes, int rows, int channels) {
    public static final Shape SCALAR = new Shape(1, 1, 1);

    public static Shape column(int rows) {
        return new Shape(1, rows, 1);
    }

    public int size() {
        return Math.multiplyExact(Math.multiplyExact(planes, rows), channels);
    }
}
