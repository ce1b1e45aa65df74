package org.cosmicrim.compute.nd4j;

import org.cosmicrim.compute.Grid;

/** A convolution as ND4J is given it. oneDNN is slow on under 16 channels, so there the kernel is grouped. */
record SlabLayer(Grid grid, int side, int inputs, int outputs, boolean adjoint) {
    private static final int SLAB_FLOATS = 1 << 18;
    private static final int FEWEST_FAST_CHANNELS = 16;

    static SlabLayer of(HostLayer layer, boolean adjoint) {
        return new SlabLayer(layer.grid(), layer.side(), layer.inputs(), layer.outputs(), adjoint);
    }

    int group() {
        return Math.min(inputs, outputs) < FEWEST_FAST_CHANNELS && grid.nx() % 2 == 0 ? 2 : 1;
    }

    /** The thickest slab that divides the grid, is small enough, and leaves work for a second thread. */
    int depth() {
        int most = Math.max(side - 1, SLAB_FLOATS / (grid.nx() * grid.ny() * Math.max(inputs, outputs)));
        int depth = Math.max(1, Math.min(most, grid.nz() / 2));
        while (grid.nz() % depth != 0) {
            depth--;
        }
        return depth;
    }

    long[] paddedShape() {
        int halo = side - 1;
        return new long[] {1, depth() + halo, grid.ny() + halo, (grid.nx() + halo) / group(), (long) group() * inputs};
    }

    long[] kernelShape() {
        return new long[] {side, side, (side - 1) / group() + 1, (long) group() * inputs, (long) group() * outputs};
    }

    long[] outputShape() {
        return new long[] {1, depth(), grid.ny(), grid.nx() / group(), (long) group() * outputs};
    }

    GroupedKernel grouped(HostLayer sizes) {
        return new GroupedKernel(sizes, group(), group() * outputs);
    }
}
