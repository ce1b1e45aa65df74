package org.cosmicrim;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Test data, and measures of how far a result is from what was expected. */
public final class Fixtures {
    private Fixtures() {}

    public static Path resource(String name) {
        try {
            return Path.of(Fixtures.class.getResource("/" + name).toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    public static float[] gaussian(int count, long seed) {
        Random random = new Random(seed);
        return tabulate(count, i -> random.nextGaussian());
    }

    public static float[] tabulate(int count, IntToDoubleFunction value) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = (float) value.applyAsDouble(i);
        }
        return values;
    }

    public static double dot(float[] a, float[] b) {
        assertEquals(a.length, b.length);
        return IntStream.range(0, a.length)
                .mapToDouble(i -> (double) a[i] * b[i])
                .sum();
    }

    /** In relative L2. An expected value of all zeros fails, as does a NaN. */
    public static void assertClose(float[] expected, float[] actual, double tolerance) {
        assertEquals(expected.length, actual.length);
        float[] error = tabulate(expected.length, i -> actual[i] - expected[i]);
        double relative = Math.sqrt(dot(error, error) / dot(expected, expected));
        assertTrue(relative < tolerance, "relative error " + relative);
    }

    public static void assertRefused(String cause, Runnable work) {
        String message = assertThrows(BadInputException.class, work::run).getMessage();
        assertTrue(message.contains(cause), message);
    }
}
