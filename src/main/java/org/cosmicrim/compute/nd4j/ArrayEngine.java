package org.cosmicrim.compute.nd4j;

import static org.nd4j.linalg.indexing.NDArrayIndex.all;
import static org.nd4j.linalg.indexing.NDArrayIndex.interval;

import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.cosmicrim.compute.Buffer;
import org.cosmicrim.compute.Convolutions;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Pass;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Tensor;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.DynamicCustomOp;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.INDArrayIndex;

/**
 * The engine for ND4J's GPU backend. Whatever has a network's channels stays in ND4J arrays, and so on the device.
 * FFTs and cloud-in-cell, which ND4J lacks, run on the host, and only the fields that they exchange with the network
 * cross.
 */
final class ArrayEngine extends CpuEngine {
    /** Fields have one channel and spectra two. */
    private static final int MOST_HOST_CHANNELS = 2;

    private final String hardware;
    private final IntConsumer onTransfer;
    private final ArrayScratch scratch = new ArrayScratch();

    /** {@code onTransfer} hears how many floats each copy to or from the device moves. */
    ArrayEngine(String hardware, IntConsumer onTransfer) {
        this.hardware = hardware;
        this.onTransfer = onTransfer;
        Nd4jRuntime.start();
    }

    @Override
    public String description() {
        return "nd4j: " + hardware;
    }

    @Override
    public Buffer allocate(int floats) {
        return new MirroredBuffer(floats, onTransfer);
    }

    /** A buffer is reshaped, and crosses, as a whole. */
    @Override
    public boolean allowsSpareRoom() {
        return false;
    }

    @Override
    public void pointwise(Pass pass) {
        if (Stream.concat(pass.inputs().stream(), pass.outputs().stream())
                .anyMatch(slice -> slice.rowStride() > MOST_HOST_CHANNELS)) {
            stayOnFirstDevice();
            ArrayPointwise.run(pass, scratch);
        } else {
            super.pointwise(pass);
        }
    }

    @Override
    public void sumRows(Tensor values, Tensor sums) {
        Shape shape = values.shape();
        if (((MirroredBuffer) values.buffer()).isOnHost()) {
            super.sumRows(values, sums);
        } else {
            input(values, shape.planes(), shape.rows(), shape.channels())
                    .sum(output(sums, shape.planes(), shape.channels()), 1);
        }
    }

    @Override
    public void convolve(Grid grid, Tensor input, Tensor kernel, boolean transposed, Tensor output) {
        int side = Convolutions.side(kernel);
        Shape shape = kernel.shape();
        INDArray padded = pad(grid, input, side / 2);
        INDArray weights = scratch.borrow(
                side, side, side, input.shape().channels(), output.shape().channels());
        INDArray taps = input(kernel, shape.planes(), shape.rows(), shape.channels());
        if (transposed) {
            INDArray reversed = scratch.borrow(taps.shape());
            Nd4j.exec(DynamicCustomOp.builder("reverse")
                    .addInputs(taps)
                    .addOutputs(reversed)
                    .addIntegerArguments(0)
                    .build());
            weights.reshape('c', shape.planes(), shape.channels(), shape.rows()).assign(reversed.permute(0, 2, 1));
            scratch.giveBack(reversed);
        } else {
            weights.reshape('c', taps.shape()).assign(taps);
        }
        Nd4j.exec(Nd4jRuntime.convolution(padded, weights, output(output, volume(grid, output))));
        scratch.giveBack(padded, weights);
    }

    @Override
    public void kernelGradient(Grid grid, Tensor input, Tensor outputGradient, Tensor kernelGradient) {
        int side = Convolutions.side(kernelGradient);
        INDArray padded = pad(grid, input, side / 2);
        INDArray result = output(
                kernelGradient,
                side,
                side,
                side,
                input.shape().channels(),
                outputGradient.shape().channels());
        INDArray unusedKernel = scratch.borrow(result.shape());
        INDArray unusedGradient = scratch.borrow(padded.shape());
        Nd4j.exec(Nd4jRuntime.convolutionAdjoint(
                padded, unusedKernel, input(outputGradient, volume(grid, outputGradient)), unusedGradient, result));
        scratch.giveBack(padded, unusedKernel, unusedGradient);
    }

    /** Copies the box into the middle, then grows it one layer at a time from the far side, so that edges wrap too. */
    private INDArray pad(Grid grid, Tensor input, int halo) {
        long[] shape = volume(grid, input);
        INDArray padded = scratch.borrow(1, shape[1] + 2L * halo, shape[2] + 2L * halo, shape[3] + 2L * halo, shape[4]);
        padded.get(
                        all(),
                        interval(halo, halo + shape[1]),
                        interval(halo, halo + shape[2]),
                        interval(halo, halo + shape[3]),
                        all())
                .assign(input(input, shape));
        for (int axis = 1; axis <= 3; axis++) {
            for (int depth = 1; depth <= halo; depth++) {
                long last = halo + shape[axis] - 1;
                layer(padded, axis, halo - depth).assign(layer(padded, axis, last + 1 - depth));
                layer(padded, axis, last + depth).assign(layer(padded, axis, halo - 1L + depth));
            }
        }
        return padded;
    }

    private static INDArray layer(INDArray volume, int axis, long index) {
        INDArrayIndex[] indices = {all(), all(), all(), all(), all()};
        indices[axis] = interval(index, index + 1);
        return volume.get(indices);
    }

    @Override
    public void fold(Grid fine, Tensor input, boolean back, Tensor output) {
        Grid coarse = fine.halved();
        long pair = 2L * input.shape().size() / fine.cells();
        long[] spread = {coarse.nz(), 2, coarse.ny(), 2, coarse.nx(), pair};
        long[] packed = {coarse.nz(), coarse.ny(), coarse.nx(), 2, 2, pair};
        INDArray source = back
                ? input(input, packed).permute(0, 3, 1, 4, 2, 5)
                : input(input, spread).permute(0, 2, 4, 1, 3, 5);
        output(output, back ? spread : packed).assign(source);
    }

    @Override
    public void finish() {
        Nd4j.getExecutioner().commit();
    }

    private static long[] volume(Grid grid, Tensor tensor) {
        return new long[] {1, grid.nz(), grid.ny(), grid.nx(), tensor.shape().channels()};
    }

    private static INDArray input(Tensor tensor, long... shape) {
        stayOnFirstDevice();
        return ((MirroredBuffer) tensor.buffer()).deviceForReading().reshape('c', shape);
    }

    private static INDArray output(Tensor tensor, long... shape) {
        return ((MirroredBuffer) tensor.buffer()).deviceForWriting().reshape('c', shape);
    }

    /** ND4J deals its devices out to new threads in turn, and Fiji runs each command on a new thread. */
    private static void stayOnFirstDevice() {
        Nd4j.getAffinityManager().unsafeSetDevice(0);
    }

    @Override
    public void close() {
        super.close();
        scratch.close();
    }
}
