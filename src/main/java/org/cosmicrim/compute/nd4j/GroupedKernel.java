package org.cosmicrim.compute.nd4j;

import java.util.Arrays;

/**
 * A kernel spread out so that {@code group} neighbouring cells along x count as one, with their channels side by side.
 * That fills SIMD registers where a layer has few channels, and the data need not move. Its shape is (z, y, reach along
 * x, inputs, width), where the width holds the group's outputs and then zeros.
 */
final class GroupedKernel {
    /** For each element, its index in our kernel, or −1 where it is zero. */
    private final int[] sources;

    /** The transposed convolution is one with the taps reversed and inputs and outputs swapped. */
    GroupedKernel(HostLayer layer, int group, int width) {
        int side = layer.side();
        int inputs = layer.inputs();
        int outputs = layer.outputs();
        int reach = side - 1 + group;
        sources = new int[side * side * reach * inputs * width];
        Arrays.fill(sources, -1);
        for (int tap = 0; tap < side * side * side; tap++) {
            for (int cell = 0; cell < group; cell++) {
                for (int in = 0; in < inputs; in++) {
                    int at = ((tap / side * reach + tap % side + cell) * inputs + in) * width + cell * outputs;
                    for (int out = 0; out < outputs; out++) {
                        sources[at + out] = layer.transposed()
                                ? ((side * side * side - 1 - tap) * outputs + out) * inputs + in
                                : (tap * inputs + in) * outputs + out;
                    }
                }
            }
        }
    }

    int size() {
        return sources.length;
    }

    /** Fills {@code count} elements from {@code first} on. */
    void spread(float[] kernel, int first, float[] grouped, int at, int count) {
        for (int i = 0; i < count; i++) {
            grouped[at + i] = sources[first + i] < 0 ? 0 : kernel[sources[first + i]];
        }
    }

    /** The transpose of {@link #spread}, added to the kernel. */
    void collect(float[] kernel, int first, float[] grouped, int at, int count) {
        for (int i = 0; i < count; i++) {
            if (sources[first + i] >= 0) {
                kernel[sources[first + i]] += grouped[at + i];
            }
        }
    }
}
