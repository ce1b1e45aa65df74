package org.cosmicrim.compute.cuda;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bytedeco.javacpp.FloatPointer;
import org.cosmicrim.compute.Buffer;
import org.cosmicrim.compute.Convolutions;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Tensor;
import org.jspecify.annotations.Nullable;

/** Launches the kernels of convolution.cu and kernel-gradient.cu, which are several times as fast as cuDNN's. */
final class TiledConvolver implements Convolver {
    static final int OLDEST_CAPABILITY = 80;
    private static final int TILE_X = 16;

    private static final int OCTET_BYTES = 16;
    private static final int FEWEST_GRADIENT_WARPS = 8;
    private static final int MOST_GRADIENT_WARPS = 13;

    private final Device device;
    private final Kernels kernels;
    private final DeviceMemory memory;
    private final Scratch narrowed;

    /** Room for packed kernels. Graphs run one at a time, so they all share it. */
    private final List<Scratch> slots = new ArrayList<>();

    /** The kernels that the graph being recorded has packed, so that a recurrent network packs each only once. */
    private @Nullable Map<Packed, FloatPointer> packed;

    private int slotsUsed;
    private final Map<Layout, Kernels.Unit> convolutions = new HashMap<>();
    private final Map<Layout, Kernels.Unit> gradients = new HashMap<>();

    private record Packed(Tensor kernel, Buffer buffer, boolean transposed, Layout layout) {}

    /** The definitions that tile.cu asks for. */
    private record Layout(
            int side, int inputs, int outputs, int tileY, int tileZ, int planes, int chunk, int columns, int warps) {
        String source(String file) {
            return """
                    #define SIDE %s
                    #define INPUTS %s
                    #define OUTPUTS %s
                    #define TILE_Y %s
                    #define TILE_Z %s
                    #define PLANES %s
                    #define CHUNK %s
                    #define COLUMNS %s
                    #define WARPS %s
                    """.formatted(side, inputs, outputs, tileY, tileZ, planes, chunk, columns, warps)
                    + Nvrtc.resource("tile.cu")
                    + Nvrtc.resource(file);
        }

        int tiles(Grid grid) {
            return Kernels.pieces(grid.nx(), TILE_X)
                    * Kernels.pieces(grid.ny(), tileY)
                    * Kernels.pieces(grid.nz(), tileZ);
        }

        int inputBytes() {
            return (TILE_X + side - 1) * (tileY + side - 1) * (tileZ + planes - 1) * (chunk / 8 | 1) * OCTET_BYTES;
        }

        int chunks() {
            return Kernels.pieces(inputs, chunk);
        }

        int outputBlocks() {
            return octets(outputs) / columns;
        }
    }

    TiledConvolver(Device device, DeviceMemory memory, Kernels kernels) {
        this.device = device;
        this.kernels = kernels;
        this.memory = memory;
        narrowed = new Scratch(memory);
    }

    @Override
    public void convolve(Grid grid, Tensor input, Tensor kernel, boolean transposed, Tensor output) {
        Layout layout = forward(
                grid,
                Convolutions.side(kernel),
                input.shape().channels(),
                output.shape().channels());
        Kernels.Unit unit = convolutions.computeIfAbsent(layout, same -> kernels.load(layout.source("convolution.cu")));
        Packed key = new Packed(kernel, kernel.buffer(), transposed, layout);
        FloatPointer weights =
                packed == null ? pack(unit, key, 0) : packed.computeIfAbsent(key, same -> pack(unit, key, slotsUsed++));
        Kernels.Blocks blocks = new Kernels.Blocks(
                layout.tiles(grid), layout.outputBlocks(), 1, 32 * layout.warps(), layout.inputBytes());
        unit.launch("convolve", blocks, grid.nx(), grid.ny(), grid.nz(), input, weights, output);
    }

    private FloatPointer pack(Kernels.Unit unit, Packed key, int slot) {
        Layout layout = key.layout();
        int pairsAStep = layout.side() * octets(layout.outputs()) * 32;
        int pairs = layout.chunks() * steps(layout.side(), layout.planes(), layout.chunk()) * pairsAStep;
        if (slot == slots.size()) {
            slots.add(new Scratch(memory));
        }
        FloatPointer weights = slots.get(slot).atLeast(2L * (pairs + pairsAStep));
        unit.each("packKernel", pairs, key.transposed(), key.kernel(), weights);
        return weights;
    }

    @Override
    public void whileRecording(Runnable work) {
        packed = new HashMap<>();
        slotsUsed = 0;
        try {
            work.run();
        } finally {
            packed = null;
        }
    }

    @Override
    public void changed(Buffer buffer) {
        if (packed != null) {
            packed.keySet().removeIf(key -> key.buffer().equals(buffer));
        }
    }

    @Override
    public void kernelGradient(Grid grid, Tensor input, Tensor outputGradient, Tensor kernelGradient) {
        Layout layout = gradient(
                Convolutions.side(kernelGradient),
                input.shape().channels(),
                outputGradient.shape().channels());
        Kernels.Unit unit =
                gradients.computeIfAbsent(layout, same -> kernels.load(layout.source("kernel-gradient.cu")));
        int count = Math.multiplyExact(grid.cells(), octets(layout.inputs()) + octets(layout.outputs()));
        FloatPointer octets = narrowed.atLeast(4L * count);
        unit.each("narrow", count, grid.cells(), input, outputGradient, octets);
        int parts = layout.chunks() * layout.side() / layout.planes();
        int tiles = layout.tiles(grid);
        // Each block ends by adding its whole share of the result, so there are only enough to fill the GPU.
        int sweeps = Math.min(tiles, Math.max(1, 2 * device.multiprocessors() / (parts * layout.outputBlocks())));
        int bufferBytes =
                layout.inputBytes() + TILE_X * layout.tileY() * layout.tileZ() * (layout.columns() | 1) * OCTET_BYTES;
        Kernels.Blocks blocks =
                new Kernels.Blocks(sweeps, layout.outputBlocks(), parts, 32 * layout.warps(), 2 * bufferBytes);
        device.zero(kernelGradient);
        unit.launch("kernelGradient", blocks, grid.nx(), grid.ny(), grid.nz(), tiles, octets, kernelGradient);
    }

    /**
     * The fastest on Hopper, within the 99 kB of shared memory that every card has. Where there would be too few blocks
     * to fill the GPU, each takes fewer cells and outputs, and more inputs at a time.
     */
    private Layout forward(Grid grid, int side, int inputs, int outputs) {
        int columns = runs(outputs, 4);
        double blocksEach = grid.cells() / 256.0 * octets(outputs) / columns / device.multiprocessors();
        if (side == 5) {
            return new Layout(side, inputs, outputs, blocksEach < 3 ? 4 : 8, 4, side, 8 * runs(inputs, 2), columns, 4);
        } else if (blocksEach < 0.75) {
            return new Layout(side, inputs, outputs, 4, 2, side, 8 * runs(inputs, 8), runs(outputs, 2), 8);
        } else if (blocksEach < 3) {
            return new Layout(side, inputs, outputs, 4, 4, side, 8 * runs(inputs, side == 1 ? 8 : 4), columns, 8);
        }
        return new Layout(side, inputs, outputs, 4, 4, side, 8 * runs(inputs, side == 1 ? 8 : 2), columns, 4);
    }

    /** Where a block has too few warps for all the taps, it takes those of one z, on a flat tile with less halo. */
    private static Layout gradient(int side, int inputs, int outputs) {
        int chunk = 8 * runs(inputs, side == 1 ? 8 : side == 3 ? 2 : 4);
        boolean flat = steps(side, side, chunk) > MOST_GRADIENT_WARPS;
        int planes = flat ? 1 : side;
        return new Layout(
                side,
                inputs,
                outputs,
                flat ? 8 : 4,
                flat ? 1 : 2,
                planes,
                chunk,
                runs(outputs, 4),
                Math.max(FEWEST_GRADIENT_WARPS, steps(side, planes, chunk)));
    }

    private static int steps(int side, int planes, int chunk) {
        return Kernels.pieces(planes * side * chunk / 8, 2);
    }

    /** How many octets of these channels to take at a time, so that none is left over. */
    private static int runs(int channels, int most) {
        return Math.min(Integer.lowestOneBit(octets(channels)), most);
    }

    private static int octets(int channels) {
        return Kernels.pieces(channels, 8);
    }

    @Override
    public void close() {
        narrowed.close();
        slots.forEach(Scratch::close);
    }
}
