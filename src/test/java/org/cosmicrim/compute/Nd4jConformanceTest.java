package org.cosmicrim.compute;

class Nd4jConformanceTest extends PhysicsConformance {
    @Override
    Engine start() {
        return SpareRoom.on(EngineChoice.start("nd4j"));
    }

    @Override
    double convolutionTolerance() {
        return 2e-5;
    }
}
