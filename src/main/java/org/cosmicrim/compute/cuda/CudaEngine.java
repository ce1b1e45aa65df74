package org.cosmicrim.compute.cuda;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cosmicrim.compute.Buffer;
import org.cosmicrim.compute.Engine;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Groups;
import org.cosmicrim.compute.Multipliers;
import org.cosmicrim.compute.Pass;
import org.cosmicrim.compute.Points;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Tensor;
import org.jspecify.annotations.Nullable;

/** Every kernel on the GPU. Sums are made by atomic additions, so results vary in their last bits from run to run. */
final class CudaEngine implements Engine {
    /** Values that a thread adds up before the block's sum is formed. */
    private static final int SUMMED_A_THREAD = 8;

    /** Up to this many, each knot sweeps all the values. With more, atomic additions seldom collide. */
    private static final int FEW_KNOTS = 1024;

    private final Device device = new Device();
    private final Kernels kernels = new Kernels(device);
    private final Kernels.Unit fields = kernels.load(Nvrtc.resource("fields.cu"));
    private final DeviceMemory memory = new DeviceMemory(device);
    private final CudaFourier fourier = new CudaFourier(device, memory, kernels, fields);
    private final Convolver convolver =
            device.capability() < TiledConvolver.OLDEST_CAPABILITY || Boolean.getBoolean("cosmicrim.cudnn")
                    ? new CudnnConvolver(device, memory, fields)
                    : new TiledConvolver(device, memory, kernels);
    private final Map<PassSource, Kernels.Unit> passes = new HashMap<>();
    private @Nullable CudaGroups groups;

    @Override
    public String description() {
        return "cuda: " + Device.name() + ", " + device.freeBytes() / 1_000_000_000 + " GB free";
    }

    @Override
    public long capacity() {
        return device.freeBytes();
    }

    @Override
    public Buffer allocate(int floats) {
        return memory.allocate(floats);
    }

    @Override
    public void pointwise(Pass pass) {
        pass.outputs().forEach(slice -> convolver.changed(slice.buffer()));
        PassSource source = PassSource.of(pass);
        List<Object> arguments = new ArrayList<>();
        for (List<Pass.Slice> slices : List.of(pass.inputs(), pass.outputs())) {
            slices.forEach(slice ->
                    arguments.add(DeviceMemory.of(slice.buffer()).address() + (long) Float.BYTES * slice.offset()));
        }
        arguments.addAll(pass.constants());
        passes.computeIfAbsent(source, key -> kernels.load(key.text()))
                .each("pass", pass.rows() * pass.width() / source.lanes(), arguments.toArray());
    }

    @Override
    public void sumRows(Tensor values, Tensor sums) {
        Shape shape = values.shape();
        int lanes = Math.min(Integer.highestOneBit(2 * shape.channels() - 1), Kernels.THREADS);
        Kernels.Blocks blocks = new Kernels.Blocks(
                sweeps((long) shape.rows() * lanes, 1), shape.planes(), Kernels.pieces(shape.channels(), lanes));
        device.zero(sums);
        fields.launch("sumRows", blocks, shape.rows(), shape.channels(), lanes, values, sums);
    }

    @Override
    public void lookUp(Tensor knots, Tensor coordinates, Tensor values) {
        fields.each("lookUp", values.shape().size(), knots.shape().size(), knots, coordinates, values);
    }

    @Override
    public void bin(Tensor values, Tensor coordinates, Tensor knots) {
        int count = values.shape().size();
        int knotCount = knots.shape().size();
        device.zero(knots);
        if (knotCount > FEW_KNOTS) {
            fields.each("scatter", count, knotCount, values, coordinates, knots);
            return;
        }
        fields.launch(
                "bin", new Kernels.Blocks(sweeps(count, knotCount), knotCount, 1), count, values, coordinates, knots);
    }

    /** Blocks for each of several sums: together enough to fill the GPU, and no more. */
    private int sweeps(long values, int sums) {
        return Math.min(
                Kernels.pieces(values, Kernels.THREADS * SUMMED_A_THREAD),
                Kernels.pieces(8L * device.multiprocessors(), sums));
    }

    @Override
    public void synthesise(Multipliers multipliers, Tensor spectrum, Tensor result) {
        fourier.synthesise(multipliers, spectrum, result);
    }

    @Override
    public void analyse(Multipliers multipliers, Tensor input, Tensor spectrum) {
        fourier.analyse(multipliers, input, spectrum);
    }

    @Override
    public void paint(Points points, Tensor weights, Tensor result) {
        device.zero(result);
        eachPoint("paint", 2, points, weights, result);
    }

    @Override
    public void read(Points points, Tensor input, Tensor values) {
        eachPoint("readOut", 1, points, input, values);
    }

    @Override
    public void readWithSlopes(Points points, Tensor input, Tensor weights, Tensor values, Tensor slopes) {
        eachPoint("readWithSlopes", 1, points, input, weights, values, slopes);
    }

    @Override
    public void solvePoisson(Grid grid, Tensor field) {
        fourier.solvePoisson(grid, field);
    }

    @Override
    public void differentiate(Grid grid, Tensor input, Tensor slopes) {
        fields.each(
                "differentiate",
                grid.cells(),
                grid.nx(),
                grid.ny(),
                grid.nz(),
                input.shape().planes(),
                input,
                slopes);
    }

    @Override
    public void readGradient(Points points, Tensor field, Tensor gradients) {
        eachPoint("readGradient", 2, points, field, gradients);
    }

    private void eachPoint(String kernel, int threadsEach, Points points, Tensor... tensors) {
        Grid grid = points.grid();
        List<Object> arguments = new ArrayList<>(List.of(
                points.count(),
                grid.nx(),
                grid.ny(),
                grid.nz(),
                1 / points.cellSize(),
                points.positions(),
                tensors[0].shape().planes()));
        arguments.addAll(List.of(tensors));
        int blocks = Kernels.pieces((long) threadsEach * points.count(), Kernels.THREADS);
        fields.launch(kernel, new Kernels.Blocks(blocks, 1, 1), arguments.toArray());
    }

    @Override
    public void convolve(Grid grid, Tensor input, Tensor kernel, boolean transposed, Tensor output) {
        convolver.convolve(grid, input, kernel, transposed, output);
    }

    @Override
    public void kernelGradient(Grid grid, Tensor input, Tensor outputGradient, Tensor kernelGradient) {
        convolver.kernelGradient(grid, input, outputGradient, kernelGradient);
    }

    @Override
    public void fold(Grid fine, Tensor input, boolean back, Tensor output) {
        int channels = input.shape().size() / fine.cells();
        int lanes = channels % 4 == 0 ? 4 : 1;
        fields.each(
                "fold" + lanes,
                input.shape().size() / lanes,
                fine.nx(),
                fine.ny(),
                channels / lanes,
                back,
                input,
                output);
    }

    @Override
    public void multiplyOut(Grid grid, Tensor factors, Tensor planes) {
        fields.each(
                "multiplyOut",
                grid.cells(),
                grid.nx(),
                grid.ny(),
                grid.nz(),
                planes.shape().planes(),
                factors,
                planes);
    }

    @Override
    public Groups groups(Groups.Linking linking, Tensor positions, Tensor rates) {
        return positions.workspace().tidily(() -> grouper().of(linking, positions, rates));
    }

    @Override
    public List<Tensor> sortedByPlace(float side, Tensor positions, Tensor rates) {
        return positions.workspace().allScoped(() -> grouper().sorted(side, positions, rates));
    }

    private CudaGroups grouper() {
        if (groups == null) {
            groups = new CudaGroups(device, kernels);
        }
        return groups;
    }

    @Override
    public boolean sharesHeap() {
        return false;
    }

    @Override
    public void finish() {
        device.finish();
    }

    @Override
    public boolean records() {
        return true;
    }

    @Override
    public Recording record(Runnable work) {
        return device.record(() -> convolver.whileRecording(work));
    }

    @Override
    public void close() {
        device.bind();
        convolver.close();
        fourier.close();
        memory.close();
        kernels.close();
        device.close();
    }
}
