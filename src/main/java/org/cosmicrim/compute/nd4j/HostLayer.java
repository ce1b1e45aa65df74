package org.cosmicrim.compute.nd4j;

import org.cosmicrim.compute.Convolutions;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Tensor;

/** The sizes of one periodic convolution. {@code inputs} and {@code outputs} count the channels read and written. */
record HostLayer(Grid grid, int side, int inputs, int outputs, boolean transposed) {
    /** Receives a run of floats: where it starts in the field, how far into the row it lies, and its length. */
    interface Run {
        void copy(int start, int offset, int length);
    }

    static HostLayer of(Grid grid, Tensor kernel, boolean transposed) {
        Shape shape = kernel.shape();
        return new HostLayer(
                grid,
                Convolutions.side(kernel),
                transposed ? shape.channels() : shape.rows(),
                transposed ? shape.rows() : shape.channels(),
                transposed);
    }

    /** Visits the input's cells from x on, in the row at y and z. Every coordinate wraps. */
    void inputRow(int x, int y, int z, int cells, Run run) {
        int row = (Math.floorMod(z, grid.nz()) * grid.ny() + Math.floorMod(y, grid.ny())) * grid.nx();
        for (int done = 0; done < cells; ) {
            int first = Math.floorMod(x + done, grid.nx());
            int count = Math.min(grid.nx() - first, cells - done);
            run.copy((row + first) * inputs, done * inputs, count * inputs);
            done += count;
        }
    }
}
