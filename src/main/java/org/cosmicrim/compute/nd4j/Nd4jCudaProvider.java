package org.cosmicrim.compute.nd4j;

import org.bytedeco.cuda.global.cudart;
import org.cosmicrim.compute.Engine;
import org.cosmicrim.compute.EngineProvider;
import org.cosmicrim.compute.NvidiaDriver;

/** Offers ND4J's GPU backend, once it is sure of the card: on one that it has no code for, ND4J can end the process. */
public final class Nd4jCudaProvider implements EngineProvider {
    /** ND4J 1.0.0-M2.1 holds machine code for sm_37 to sm_86, which also serves Ada, and no PTX. */
    private static final int OLDEST_CAPABILITY = 37;

    private static final int NEWEST_CAPABILITY = 89;

    @Override
    public Engine start() {
        NvidiaDriver.require();
        Nd4jRuntime.loadNatives();
        int[] major = new int[1];
        int[] minor = new int[1];
        try {
            if (cudart.cudaDeviceGetAttribute(major, cudart.cudaDevAttrComputeCapabilityMajor, 0) != cudart.cudaSuccess
                    || cudart.cudaDeviceGetAttribute(minor, cudart.cudaDevAttrComputeCapabilityMinor, 0)
                            != cudart.cudaSuccess) {
                throw new IllegalStateException("CUDA finds no usable GPU");
            }
        } catch (LinkageError e) {
            throw new IllegalStateException(
                    "the CUDA 11.6 libraries are not on the library path (" + e.getMessage() + ")", e);
        }
        int capability = 10 * major[0] + minor[0];
        if (capability < OLDEST_CAPABILITY || capability > NEWEST_CAPABILITY) {
            throw new IllegalStateException("the card is sm_" + capability + " and ND4J runs on sm_" + OLDEST_CAPABILITY
                    + " to sm_" + NEWEST_CAPABILITY + "; for a newer card use the cuda engine");
        }
        return new ArrayEngine("a GPU of class sm_" + capability + ", through ND4J's CUDA backend", floats -> {});
    }
}
