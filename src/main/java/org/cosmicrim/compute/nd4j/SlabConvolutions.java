package org.cosmicrim.compute.nd4j;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.DynamicCustomOp;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.nativeblas.NativeOpsHolder;

/**
 * Periodic convolutions, one slab of z at a time. Each of our threads pads a slab and has ND4J convolve it on that
 * thread alone. The padded copy then stays small, and no OpenMP threads spin against ours.
 */
final class SlabConvolutions implements HostConvolutions {

    private static final int LAYERS_KEPT = 128;

    private final Team team;
    private final List<Map<SlabLayer, Slab>> slabsByMember;

    SlabConvolutions(Team team) {
        this.team = team;
        slabsByMember = Stream.<Map<SlabLayer, Slab>>generate(HashMap::new)
                .limit(team.size())
                .toList();
        Nd4jRuntime.start();
    }

    @Override
    public void convolve(HostLayer sizes, float[] input, float[] kernel, float[] output) {
        SlabLayer layer = SlabLayer.of(sizes, false);
        GroupedKernel grouped = layer.grouped(sizes);
        float[] weights = new float[grouped.size()];
        grouped.spread(kernel, 0, weights, 0, weights.length);
        int count = layer.grid().nz() / layer.depth();
        int floats = sizes.grid().cells() / count * sizes.outputs();
        team.each(count, (index, member) -> {
            Slab slab = slab(layer, member);
            slab.pad(sizes, input, index);
            slab.kernel.put(0, weights);
            slab.run();
            slab.output.get(0, output, index * floats, floats);
        });
    }

    @Override
    public void kernelGradient(HostLayer sizes, float[] input, float[] outputGradient, float[] gradient) {
        SlabLayer layer = SlabLayer.of(sizes, true);
        GroupedKernel grouped = layer.grouped(sizes);
        int count = layer.grid().nz() / layer.depth();
        int floats = sizes.grid().cells() / count * sizes.outputs();
        float[][] shares = new float[count][grouped.size()];
        team.each(count, (index, member) -> {
            Slab slab = slab(layer, member);
            slab.pad(sizes, input, index);
            slab.output.put(0, outputGradient, index * floats, floats);
            slab.run();
            slab.kernel.get(0, shares[index]);
        });
        for (float[] share : shares) {
            grouped.collect(gradient, 0, share, 0, share.length);
        }
    }

    private Slab slab(SlabLayer layer, int member) {
        Map<SlabLayer, Slab> slabs = slabsByMember.get(member);
        if (slabs.size() == LAYERS_KEPT && !slabs.containsKey(layer)) {
            free(slabs);
        }
        return slabs.computeIfAbsent(layer, Slab::new);
    }

    private static void free(Map<SlabLayer, Slab> slabs) {
        slabs.values().forEach(Slab::free);
        slabs.clear();
    }

    @Override
    public void close() {
        slabsByMember.forEach(SlabConvolutions::free);
    }

    /** One thread's native arrays for one layer. For the adjoint, {@code output} and {@code kernel} hold gradients. */
    private static final class Slab {
        final FloatBuffer kernel;
        final FloatBuffer output;

        private final SlabLayer layer;
        private final int depth;
        private final FloatBuffer padded;
        private final List<INDArray> arrays = new ArrayList<>();
        private final DynamicCustomOp operation;

        Slab(SlabLayer layer) {
            this.layer = layer;
            depth = layer.depth();
            INDArray in = array(layer.paddedShape());
            INDArray weights = array(layer.kernelShape());
            INDArray out = array(layer.outputShape());
            operation = layer.adjoint()
                    ? Nd4jRuntime.convolutionAdjoint(in, array(weights.shape()), out, array(in.shape()), weights)
                    : Nd4jRuntime.convolution(in, weights, out);
            padded = in.data().asNioFloat();
            kernel = weights.data().asNioFloat();
            output = out.data().asNioFloat();
        }

        private INDArray array(long... shape) {
            INDArray array = Nd4j.create(DataType.FLOAT, shape);
            arrays.add(array);
            return array;
        }

        void pad(HostLayer sizes, float[] input, int index) {
            int halo = layer.side() / 2;
            int cells = layer.grid().nx() + 2 * halo;
            int rows = layer.grid().ny() + 2 * halo;
            for (int row = 0; row < (depth + 2 * halo) * rows; row++) {
                int at = row * cells * layer.inputs();
                sizes.inputRow(
                        -halo,
                        row % rows - halo,
                        index * depth + row / rows - halo,
                        cells,
                        (start, offset, length) -> padded.put(at + offset, input, start, length));
            }
        }

        void run() {
            NativeOpsHolder.getInstance().getDeviceNativeOps().setOmpNumThreads(1); // OpenMP keeps this per thread
            Nd4j.exec(operation);
        }

        void free() {
            arrays.forEach(INDArray::close);
        }
    }
}
