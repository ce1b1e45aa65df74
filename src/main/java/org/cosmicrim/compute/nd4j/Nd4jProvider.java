package org.cosmicrim.compute.nd4j;

import org.cosmicrim.compute.Engine;
import org.cosmicrim.compute.EngineProvider;

public final class Nd4jProvider implements EngineProvider {
    @Override
    public Engine start() {
        return new CpuEngine();
    }
}
