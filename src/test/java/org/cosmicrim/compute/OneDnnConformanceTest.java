package org.cosmicrim.compute;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** The CPU engine as it runs where the Vector API is out of reach, as in Fiji. */
class OneDnnConformanceTest extends Conformance {
    @BeforeAll
    void avoidTheVectorApi() {
        System.setProperty("cosmicrim.onednn", "true");
    }

    @AfterAll
    void allowItAgain() {
        System.clearProperty("cosmicrim.onednn");
    }

    @Override
    Engine start() {
        return SpareRoom.on(EngineChoice.start("nd4j"));
    }

    @Override
    double convolutionTolerance() {
        return 2e-5;
    }
}
