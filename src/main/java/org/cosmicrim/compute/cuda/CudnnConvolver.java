package org.cosmicrim.compute.cuda;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bytedeco.cuda.cudnn.cudnnContext;
import org.bytedeco.cuda.cudnn.cudnnConvolutionBwdFilterAlgoPerf_t;
import org.bytedeco.cuda.cudnn.cudnnConvolutionFwdAlgoPerf_t;
import org.bytedeco.cuda.cudnn.cudnnConvolutionStruct;
import org.bytedeco.cuda.cudnn.cudnnFilterStruct;
import org.bytedeco.cuda.cudnn.cudnnTensorStruct;
import org.bytedeco.cuda.global.cudnn;
import org.bytedeco.javacpp.FloatPointer;
import org.cosmicrim.compute.Convolutions;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Tensor;

/** Convolutions of any size by cuDNN, on a periodically padded copy, in TF32 on tensor cores where the card has that. */
final class CudnnConvolver implements Convolver {
    private final cudnnContext handle = new cudnnContext();
    private final FloatPointer one = new FloatPointer(new float[] {1});
    private final FloatPointer zero = new FloatPointer(new float[] {0});
    private final Kernels.Unit fields;
    private final Scratch padded;
    private final Scratch filter;
    private final Scratch work;
    private final Map<Layer, Descriptors> descriptors = new HashMap<>();
    private final Map<Layer, Algorithm> forwardAlgorithms = new HashMap<>();
    private final Map<Layer, Algorithm> gradientAlgorithms = new HashMap<>();

    private record Layer(Grid grid, int side, int inputs, int outputs) {
        Layer(Grid grid, Tensor kernel, Tensor input, Tensor output) {
            this(
                    grid,
                    Convolutions.side(kernel),
                    input.shape().channels(),
                    output.shape().channels());
        }

        Grid paddedGrid() {
            return new Grid(grid.nx() + side - 1, grid.ny() + side - 1, grid.nz() + side - 1);
        }
    }

    private record Descriptors(
            cudnnTensorStruct input,
            cudnnFilterStruct filter,
            cudnnConvolutionStruct convolution,
            cudnnTensorStruct output) {}

    private record Algorithm(int number, long workBytes) {}

    CudnnConvolver(Device device, DeviceMemory memory, Kernels.Unit fields) {
        this.fields = fields;
        padded = new Scratch(memory);
        filter = new Scratch(memory);
        work = new Scratch(memory);
        check(cudnn.cudnnCreate(handle));
        check(cudnn.cudnnSetStream(handle, device.stream()));
    }

    @Override
    public void convolve(Grid grid, Tensor input, Tensor kernel, boolean transposed, Tensor output) {
        Layer layer = new Layer(grid, kernel, input, output);
        Descriptors d = descriptors.computeIfAbsent(layer, CudnnConvolver::describe);
        Algorithm algorithm = forwardAlgorithms.computeIfAbsent(layer, key -> {
            try (cudnnConvolutionFwdAlgoPerf_t best = new cudnnConvolutionFwdAlgoPerf_t(1)) {
                check(cudnn.cudnnFindConvolutionForwardAlgorithm(
                        handle, d.input(), d.filter(), d.convolution(), d.output(), 1, new int[1], best));
                check(best.status());
                return new Algorithm(best.algo(), best.memory());
            }
        });
        FloatPointer weights = reorder(kernel, transposed, false);
        check(cudnn.cudnnConvolutionForward(
                handle,
                one,
                d.input(),
                pad(layer, input),
                d.filter(),
                weights,
                d.convolution(),
                algorithm.number(),
                work(algorithm),
                algorithm.workBytes(),
                zero,
                d.output(),
                DeviceMemory.of(output)));
    }

    @Override
    public void kernelGradient(Grid grid, Tensor input, Tensor outputGradient, Tensor kernelGradient) {
        Layer layer = new Layer(grid, kernelGradient, input, outputGradient);
        Descriptors d = descriptors.computeIfAbsent(layer, CudnnConvolver::describe);
        Algorithm algorithm = gradientAlgorithms.computeIfAbsent(layer, key -> {
            try (cudnnConvolutionBwdFilterAlgoPerf_t best = new cudnnConvolutionBwdFilterAlgoPerf_t(1)) {
                check(cudnn.cudnnFindConvolutionBackwardFilterAlgorithm(
                        handle, d.input(), d.output(), d.convolution(), d.filter(), 1, new int[1], best));
                check(best.status());
                return new Algorithm(best.algo(), best.memory());
            }
        });
        check(cudnn.cudnnConvolutionBackwardFilter(
                handle,
                one,
                d.input(),
                pad(layer, input),
                d.output(),
                DeviceMemory.of(outputGradient),
                d.convolution(),
                algorithm.number(),
                work(algorithm),
                algorithm.workBytes(),
                zero,
                d.filter(),
                filter.atLeast(kernelGradient.shape().size())));
        reorder(kernelGradient, false, true);
    }

    private FloatPointer work(Algorithm algorithm) {
        return work.atLeast(algorithm.workBytes() / Float.BYTES + 1);
    }

    private FloatPointer pad(Layer layer, Tensor input) {
        Grid grid = layer.grid();
        int count = Math.multiplyExact(layer.paddedGrid().cells(), layer.inputs());
        FloatPointer copy = padded.atLeast(count);
        fields.each(
                "padPeriodically",
                count,
                grid.nx(),
                grid.ny(),
                grid.nz(),
                layer.inputs(),
                layer.side() / 2,
                input,
                copy);
        return copy;
    }

    private FloatPointer reorder(Tensor kernel, boolean transposed, boolean back) {
        Shape shape = kernel.shape();
        FloatPointer reordered = filter.atLeast(shape.size());
        fields.each(
                "reorderFilter",
                shape.size(),
                shape.planes(),
                shape.rows(),
                shape.channels(),
                transposed,
                back,
                kernel,
                reordered);
        return reordered;
    }

    private static Descriptors describe(Layer layer) {
        cudnnFilterStruct filter = new cudnnFilterStruct();
        int[] filterShape = {layer.outputs(), layer.inputs(), layer.side(), layer.side(), layer.side()};
        check(cudnn.cudnnCreateFilterDescriptor(filter));
        check(cudnn.cudnnSetFilterNdDescriptor(
                filter, cudnn.CUDNN_DATA_FLOAT, cudnn.CUDNN_TENSOR_NHWC, 5, filterShape));
        cudnnConvolutionStruct convolution = new cudnnConvolutionStruct();
        int[] ones = {1, 1, 1};
        check(cudnn.cudnnCreateConvolutionDescriptor(convolution));
        check(cudnn.cudnnSetConvolutionNdDescriptor(
                convolution, 3, new int[3], ones, ones, cudnn.CUDNN_CROSS_CORRELATION, cudnn.CUDNN_DATA_FLOAT));
        return new Descriptors(
                describe(layer.paddedGrid(), layer.inputs()),
                filter,
                convolution,
                describe(layer.grid(), layer.outputs()));
    }

    private static cudnnTensorStruct describe(Grid grid, int channels) {
        cudnnTensorStruct tensor = new cudnnTensorStruct();
        int[] shape = {1, channels, grid.nz(), grid.ny(), grid.nx()};
        int[] strides = {grid.cells() * channels, 1, grid.ny() * grid.nx() * channels, grid.nx() * channels, channels};
        check(cudnn.cudnnCreateTensorDescriptor(tensor));
        check(cudnn.cudnnSetTensorNdDescriptor(tensor, cudnn.CUDNN_DATA_FLOAT, 5, shape, strides));
        return tensor;
    }

    private static void check(int status) {
        if (status != cudnn.CUDNN_STATUS_SUCCESS) {
            throw new IllegalStateException(cudnn.cudnnGetErrorString(status).getString());
        }
    }

    @Override
    public void close() {
        for (Descriptors d : descriptors.values()) {
            cudnn.cudnnDestroyTensorDescriptor(d.input());
            cudnn.cudnnDestroyTensorDescriptor(d.output());
            cudnn.cudnnDestroyFilterDescriptor(d.filter());
            cudnn.cudnnDestroyConvolutionDescriptor(d.convolution());
        }
        cudnn.cudnnDestroy(handle);
        List.of(padded, filter, work).forEach(Scratch::close);
    }
}
