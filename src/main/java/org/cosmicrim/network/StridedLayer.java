package org.cosmicrim.network;

import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tensor;

/**
 * A 5³ convolution of stride 2, or its transpose. On the coarse grid, with each 2³ block of fine cells folded into
 * channels, it is a 3³ convolution whose kernel holds each weight once, and zeros.
 */
final class StridedLayer {
    private static final int SIDE = 5;

    private final Layer stored;
    private final Shape folded;
    /** For each stored weight, its place in the folded kernel. */
    private final Tensor places;

    StridedLayer(Parameters from, String name, int inputs, int outputs, boolean upward) {
        stored = Layer.of(from, name, SIDE, inputs, outputs);
        folded = upward ? new Shape(27, inputs, 8 * outputs) : new Shape(27, 8 * inputs, outputs);
        float[] place = new float[stored.kernel().shape().size()];
        for (int i = 0; i < folded.size(); i++) {
            int column = i % folded.channels();
            int row = i / folded.channels() % folded.rows();
            int tap = fineTap(i / folded.channels() / folded.rows(), upward ? column / outputs : row / inputs, upward);
            if (tap >= 0) {
                place[(tap * inputs + row % inputs) * outputs + column % outputs] = i;
            }
        }
        places = stored.kernel().workspace().column(place);
    }

    /** The tap that joins a coarse cell to one corner of a neighbouring block, or −1 if that is out of reach. */
    private static int fineTap(int coarseTap, int corner, boolean upward) {
        int tap = 0;
        for (int axis = 2, place = 9; axis >= 0; axis--, place /= 3) {
            int blocks = coarseTap / place % 3 - 1;
            int along = SIDE / 2 + (corner >> axis & 1) + (upward ? -2 : 2) * blocks;
            if (along >= SIDE) {
                return -1;
            }
            tap = tap * SIDE + along;
        }
        return tap;
    }

    /** For {@link Layer#down} or {@link Layer#up}. */
    Layer folded() {
        return new Layer(
                Sums.bin(stored.kernel().reshaped(places.shape()), places, folded.size())
                        .reshaped(folded),
                stored.bias());
    }
}
