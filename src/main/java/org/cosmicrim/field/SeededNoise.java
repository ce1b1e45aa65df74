package org.cosmicrim.field;

import java.nio.FloatBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;

/**
 * The numbers of {@code new Random(seed).nextGaussian()}, drawn on every core. Java specifies that sequence: trials of
 * Marsaglia's polar method, each on four steps of a linear congruential generator, which can jump to any trial.
 */
final class SeededNoise {
    private static final long MULTIPLIER = 0x5DEECE66DL;
    private static final long INCREMENT = 0xBL;
    private static final long MASK = (1L << 48) - 1;
    private static final int STEPS_A_TRIAL = 4;
    private static final int TRIALS_A_RUN = 1 << 14;

    /** Runs drawn at once, while the engine takes in the last ones. */
    private static final int RUNS_A_BATCH = 128;

    private long state;

    private SeededNoise(long seed, int run) {
        state = seed ^ MULTIPLIER;
        long multiplier = MULTIPLIER;
        long increment = INCREMENT;
        for (long steps = (long) run * TRIALS_A_RUN * STEPS_A_TRIAL; steps > 0; steps /= 2) {
            state = steps % 2 == 1 ? state * multiplier + increment : state;
            increment *= multiplier + 1;
            multiplier *= multiplier;
        }
    }

    static Tensor column(Workspace workspace, int count, long seed) {
        Tensor column = workspace.allocate(Shape.column(count));
        int runs = Math.min(RUNS_A_BATCH, count / TRIALS_A_RUN + 1);
        IntFunction<CompletableFuture<List<FloatBuffer>>> batch =
                first -> CompletableFuture.supplyAsync(() -> IntStream.range(first, first + runs)
                        .parallel()
                        .mapToObj(run -> new SeededNoise(seed, run).draw())
                        .toList());
        CompletableFuture<List<FloatBuffer>> next = batch.apply(0);
        for (int done = 0, first = runs; done < count; first += runs) {
            List<FloatBuffer> drawn = next.join();
            if (done + drawn.stream().mapToLong(FloatBuffer::position).sum() < count) {
                next = batch.apply(first);
            }
            for (FloatBuffer numbers : drawn) {
                int length = Math.min(numbers.position(), count - done);
                column.write(done, numbers.array(), 0, length);
                done += length;
            }
        }
        return column;
    }

    private FloatBuffer draw() {
        FloatBuffer numbers = FloatBuffer.allocate(2 * TRIALS_A_RUN);
        for (int trial = 0; trial < TRIALS_A_RUN; trial++) {
            double u = uniform();
            double v = uniform();
            double squared = u * u + v * v;
            if (squared < 1 && squared != 0) {
                double scale = Math.sqrt(-2 * Math.log(squared) / squared);
                numbers.put((float) (u * scale)).put((float) (v * scale));
            }
        }
        return numbers;
    }

    /** From −1 to 1. */
    private double uniform() {
        return ((bits(26) << 27) + bits(27)) * 0x1.0p-52 - 1;
    }

    private long bits(int count) {
        state = (state * MULTIPLIER + INCREMENT) & MASK;
        return state >>> (48 - count);
    }
}
