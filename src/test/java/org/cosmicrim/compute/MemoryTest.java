package org.cosmicrim.compute;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.cosmicrim.Fixtures;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.Growth;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.forward.Bias;
import org.cosmicrim.forward.ForwardModel;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.forward.Posterior;
import org.junit.jupiter.api.Test;

class MemoryTest {
    @Test
    void repeatedGradientsTakeNoMoreMemory() {
        try (Workspace workspace = new Workspace(EngineChoice.ND4J.start())) {
            Lpt lpt = new Lpt(new Fourier(workspace, Box.cube(8, 50)), Growth.at(Cosmology.DEFAULT, 0));
            Posterior posterior =
                    new Posterior(new ForwardModel(lpt, new Bias(1, 0.3)), k -> 100, LinearPower.of(Cosmology.DEFAULT));
            Tensor x = workspace.column(Fixtures.gaussian(512, 1));
            Supplier<float[]> gradient = () -> workspace.tidily(() ->
                    posterior.gradient(x, x.detached()).byVariable().get(0).toArray());
            float[] first = gradient.get();
            long bytes = workspace.bytes();
            IntStream.range(0, 20).forEach(run -> assertArrayEquals(first, gradient.get()));
            assertEquals(bytes, workspace.bytes());
        }
    }

    @Test
    void anIdleBufferServesATensorOfNearlyItsSize() {
        try (Workspace workspace = new Workspace(EngineChoice.ND4J.start())) {
            workspace.discard(workspace.column(1, 2, 3, 4, 5, 6));
            workspace.column(7, 8);
            assertArrayEquals(
                    new float[] {9, 8, 7, 6}, workspace.column(9, 8, 7, 6).toArray());
            assertEquals((6 + 2) * Float.BYTES, workspace.bytes());
        }
    }

    @Test
    void aTensorCannotBeUsedAfterItsScope() {
        try (Workspace workspace = new Workspace(EngineChoice.ND4J.start())) {
            Tensor gone = workspace.tidily(() -> workspace.column(1, 2));
            assertThrows(IllegalStateException.class, gone::toArray);
        }
    }
}
