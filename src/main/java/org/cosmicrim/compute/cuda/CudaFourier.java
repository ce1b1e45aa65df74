package org.cosmicrim.compute.cuda;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bytedeco.cuda.cudart.float2;
import org.bytedeco.cuda.global.cufft;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Loader;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Multipliers;
import org.cosmicrim.compute.Tensor;

/** Batched real FFTs by cuFFT, with the multipliers applied by a kernel beside them. */
final class CudaFourier implements AutoCloseable {
    /** The longest columns that poisson.cu takes, and how many at a time. */
    private static final int MOST_DEPTH = 1024;

    private static final int COLUMNS = 8;

    /** {@code sides} run from the slowest axis to x. */
    private record Transform(List<Integer> sides, int batch, int direction) {
        static Transform whole(Grid grid, int batch, int direction) {
            return new Transform(List.of(grid.nz(), grid.ny(), grid.nx()), batch, direction);
        }
    }

    private final Device device;
    private final Kernels kernels;
    private final Kernels.Unit fields;
    private final Scratch spectra;
    private final Map<Transform, Integer> plans = new HashMap<>();
    private final Map<Integer, Kernels.Unit> solversByDepth = new HashMap<>();

    CudaFourier(Device device, DeviceMemory memory, Kernels kernels, Kernels.Unit fields) {
        Loader.load(cufft.class);
        this.device = device;
        this.kernels = kernels;
        this.fields = fields;
        spectra = new Scratch(memory);
    }

    void synthesise(Multipliers m, Tensor spectrum, Tensor result) {
        FloatPointer each = spectra(m);
        fields.each(
                "multiplyModes", m.grid().modes(), m.grid().nx(), m.count(), m.imaginary(), m.table(), spectrum, each);
        run(Transform.whole(m.grid(), m.count(), cufft.CUFFT_C2R), result, each);
    }

    void analyse(Multipliers m, Tensor input, Tensor spectrum) {
        FloatPointer each = spectra(m);
        run(Transform.whole(m.grid(), m.count(), cufft.CUFFT_R2C), input, each);
        fields.each("gatherModes", m.grid().modes(), m.count(), m.imaginary(), m.table(), each, spectrum);
    }

    void solvePoisson(Grid grid, Tensor field) {
        if (Integer.bitCount(grid.nz()) == 1 && grid.nz() <= MOST_DEPTH) {
            solveByColumns(grid, field);
            return;
        }
        FloatPointer spectrum = spectra.atLeast(2L * grid.modes());
        run(Transform.whole(grid, 1, cufft.CUFFT_R2C), field, spectrum);
        fields.each("divideByLaplacian", grid.modes(), grid.nx(), grid.ny(), grid.nz(), spectrum);
        run(Transform.whole(grid, 1, cufft.CUFFT_C2R), field, spectrum);
    }

    /** cuFFT transforms the sheets, and poisson.cu does the rest. */
    private void solveByColumns(Grid grid, Tensor field) {
        int threads = 1 << (Integer.numberOfTrailingZeros(grid.nz()) / 2);
        Kernels.Unit solver = solversByDepth.computeIfAbsent(
                grid.nz(),
                depth -> kernels.load("#define LONG %s\n#define SHORT %s\n#define COLUMNS %s\n"
                                .formatted(depth / threads, threads, COLUMNS)
                        + Nvrtc.resource("poisson.cu")));
        List<Integer> sheet = List.of(grid.ny(), grid.nx());
        FloatPointer sheets = spectra.atLeast(2L * grid.modes());
        int blocks = Kernels.pieces((long) grid.modesX() * grid.ny(), COLUMNS);
        run(new Transform(sheet, grid.nz(), cufft.CUFFT_R2C), field, sheets);
        solver.launch(
                "solveColumns", new Kernels.Blocks(blocks, 1, 1, COLUMNS * threads, 0), grid.nx(), grid.ny(), sheets);
        run(new Transform(sheet, grid.nz(), cufft.CUFFT_C2R), field, sheets);
    }

    private FloatPointer spectra(Multipliers m) {
        return spectra.atLeast(2L * m.count() * m.grid().modes());
    }

    private void run(Transform transform, Tensor cells, FloatPointer modes) {
        device.bind();
        int plan = plans.computeIfAbsent(transform, this::plan);
        check(
                transform.direction() == cufft.CUFFT_R2C
                        ? cufft.cufftExecR2C(plan, DeviceMemory.of(cells), new float2(modes))
                        : cufft.cufftExecC2R(plan, new float2(modes), DeviceMemory.of(cells)));
    }

    private int plan(Transform transform) {
        int[] sides = transform.sides().stream().mapToInt(Integer::intValue).toArray();
        int[] plan = new int[1];
        check(cufft.cufftPlanMany(
                plan, sides.length, sides, null, 1, 0, null, 1, 0, transform.direction(), transform.batch()));
        check(cufft.cufftSetStream(plan[0], device.stream()));
        return plan[0];
    }

    private static void check(int status) {
        if (status == cufft.CUFFT_ALLOC_FAILED) {
            throw new OutOfMemoryError("the GPU's memory is full");
        } else if (status != cufft.CUFFT_SUCCESS) {
            throw new IllegalStateException("cuFFT error " + status);
        }
    }

    @Override
    public void close() {
        plans.values().forEach(cufft::cufftDestroy);
        spectra.close();
    }
}
