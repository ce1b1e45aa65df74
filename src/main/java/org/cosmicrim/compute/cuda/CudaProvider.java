package org.cosmicrim.compute.cuda;

import org.cosmicrim.compute.Engine;
import org.cosmicrim.compute.EngineProvider;
import org.cosmicrim.compute.NvidiaDriver;

public final class CudaProvider implements EngineProvider {
    @Override
    public Engine start() {
        NvidiaDriver.require();
        try {
            return new CudaEngine();
        } catch (LinkageError e) {
            throw new IllegalStateException(
                    "the CUDA 13 libraries are not on the library path (" + e.getMessage() + ")", e);
        }
    }
}
