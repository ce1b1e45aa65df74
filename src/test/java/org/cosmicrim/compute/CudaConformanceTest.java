package org.cosmicrim.compute;

import static org.junit.jupiter.api.Assertions.assertFalse;

import org.cosmicrim.BadInputException;
import org.junit.jupiter.api.Assumptions;

/** Skips without a GPU, unless {@code -Dcosmicrim.gpu=true} says that there must be one. */
class CudaConformanceTest extends PhysicsConformance {
    @Override
    Engine start() {
        try {
            return EngineChoice.CUDA.start();
        } catch (BadInputException e) {
            assertFalse(Boolean.getBoolean("cosmicrim.gpu"), e.getMessage());
            return Assumptions.abort(e.getMessage());
        }
    }

    @Override
    double convolutionTolerance() {
        return 5e-3;
    }
}
