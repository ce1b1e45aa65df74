package org.cosmicrim.field;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Random;
import org.cosmicrim.Fixtures;
import org.cosmicrim.compute.EngineChoice;
import org.cosmicrim.compute.Workspace;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SeededNoiseTest {
    @ParameterizedTest
    @CsvSource({"1, 0", "23593, 1", "300001, -7", "7000000, 123456789012345678"})
    void theNumbersAreThoseOfJavasGenerator(int count, long seed) {
        Random random = new Random(seed);
        try (Workspace workspace = new Workspace(EngineChoice.ND4J.start())) {
            assertArrayEquals(
                    Fixtures.tabulate(count, i -> random.nextGaussian()),
                    SeededNoise.column(workspace, count, seed).toArray());
        }
    }
}
