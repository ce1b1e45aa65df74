package org.cosmicrim.compute;

/**
 * Friends-of-friends groups of points in a periodic cube: how many members each has, and their mean position and mean
 * rate, as every x, then every y, then every z. A mean position may lie just outside the cube.
 */
@SuppressWarnings("ArrayRecordComponent") // columns of up to millions of rows, never compared
public record Groups(int[] sizes, float[] centres, float[] rates) {
    /** Two points within {@code reach} belong together. Groups of under {@code fewest} are left out. */
    public record Linking(float side, float reach, int fewest) {}

    public static Groups of(Linking linking, Tensor positions, Tensor rates) {
        rates.requireShape(positions.shape());
        return positions.engine().groups(linking, positions, rates);
    }
}
