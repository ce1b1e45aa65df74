package org.cosmicrim.compute.nd4j;

import java.nio.FloatBuffer;
import java.util.List;
import org.bytedeco.fftw.global.fftw3;
import org.bytedeco.fftw.global.fftw3.fftwf_plan;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.IntPointer;

/** The stages by FFTW, in memory of its own. Plans are estimated, never timed, so that every run rounds alike. */
final class FftwStages implements ComplexStages {
    /** FFTW's planner is not thread-safe. */
    private static final Object PLANNER = new Object();

    private static final int ESTIMATE = (int) fftw3.FFTW_ESTIMATE;

    private final Size size;
    private final int runStride;
    private final FloatPointer input;
    private final FloatPointer output;
    private final FloatBuffer inputView;
    private final FloatBuffer outputView;

    private final Plans forwards;
    private final Plans backwards;

    /** Each is out of place and of one axis, for which FFTW's estimates are near its best at any size. */
    private record Plans(List<fftwf_plan> sheet, fftwf_plan alongZ) {
        void destroy() {
            sheet.forEach(fftw3::fftwf_destroy_plan);
            fftw3.fftwf_destroy_plan(alongZ);
        }
    }

    FftwStages(Size size) {
        this.size = size;
        runStride = padded(size.run());
        int floats = Math.max(
                Math.max(padded(size.width()) * size.height(), size.transformedFloats()), runStride * size.depth());
        input = allocate(floats);
        output = allocate(floats);
        inputView = input.asBuffer();
        outputView = output.asBuffer();
        forwards = plans(fftw3.FFTW_FORWARD);
        backwards = plans(fftw3.FFTW_BACKWARD);
    }

    private Plans plans(int sign) {
        Lines denseRows = new Lines(input, 1, size.width());
        Lines rows = new Lines(output, 1, padded(size.width()) / 2);
        Lines columns = new Lines(output, padded(size.width()) / 2, 1);
        Lines transformedColumns = new Lines(input, size.pitch(), 1);
        return new Plans(
                sign == fftw3.FFTW_FORWARD
                        ? List.of(
                                plan(size.width(), size.height(), denseRows, rows, sign),
                                plan(size.height(), size.width(), columns, transformedColumns, sign))
                        : List.of(
                                plan(size.height(), size.width(), transformedColumns, columns, sign),
                                plan(size.width(), size.height(), rows, denseRows, sign)),
                plan(
                        size.depth(),
                        size.run(),
                        new Lines(input, runStride / 2, 1),
                        new Lines(output, runStride / 2, 1),
                        sign));
    }

    /** A line's numbers are a {@code stride} from each other, and the lines start so many numbers {@code apart}. */
    private record Lines(FloatPointer memory, int stride, int apart) {}

    private static fftwf_plan plan(int length, int count, Lines from, Lines to, int sign) {
        synchronized (PLANNER) {
            try (IntPointer n = new IntPointer(new int[] {length})) {
                return fftw3.fftwf_plan_many_dft(
                        1,
                        n,
                        count,
                        from.memory(),
                        n,
                        from.stride(),
                        from.apart(),
                        to.memory(),
                        n,
                        to.stride(),
                        to.apart(),
                        sign,
                        ESTIMATE);
            }
        }
    }

    /** Floats for so many numbers: an odd number of cache lines, so that a column spreads over the cache. */
    private static int padded(int numbers) {
        return 16 * (Team.pieces(2 * numbers, 16) | 1);
    }

    private static FloatPointer allocate(int floats) {
        FloatPointer pointer = fftw3.fftwf_alloc_real(floats);
        if (pointer == null) {
            throw new OutOfMemoryError("FFTW could not allocate " + floats + " floats");
        }
        return pointer.capacity(floats).limit(floats).zero();
    }

    @Override
    public void transformSheet(boolean forward, float[] from, int start, float[] to, int at) {
        inputView.put(0, from, start, forward ? size.sheetFloats() : size.transformedFloats());
        (forward ? forwards : backwards).sheet().forEach(fftw3::fftwf_execute);
        inputView.get(0, to, at, forward ? size.transformedFloats() : size.sheetFloats());
    }

    @Override
    public void transformColumns(boolean forward, int count, float[] from, int start, float[] to, int at) {
        for (int z = 0; z < size.depth(); z++) {
            inputView.put(z * runStride, from, start + z * size.sheetFloats(), 2 * count);
        }
        fftw3.fftwf_execute((forward ? forwards : backwards).alongZ());
        for (int z = 0; z < size.depth(); z++) {
            outputView.get(z * runStride, to, at + z * size.sheetFloats(), 2 * count);
        }
    }

    @Override
    public void close() {
        synchronized (PLANNER) {
            forwards.destroy();
            backwards.destroy();
        }
        fftw3.fftwf_free(input);
        fftw3.fftwf_free(output);
    }
}
