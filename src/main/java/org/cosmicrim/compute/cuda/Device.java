package org.cosmicrim.compute.cuda;

import java.nio.charset.StandardCharsets;
import org.bytedeco.cuda.cudart.CUgraphExec_st;
import org.bytedeco.cuda.cudart.CUgraph_st;
import org.bytedeco.cuda.cudart.CUstream_st;
import org.bytedeco.cuda.global.cudart;
import org.bytedeco.javacpp.SizeTPointer;
import org.cosmicrim.compute.Engine;
import org.cosmicrim.compute.Tensor;

/** The first visible GPU, and the one stream on which all our work is queued. */
final class Device implements AutoCloseable {
    private static final int OLDEST_CAPABILITY = 75;

    private final CUstream_st stream = new CUstream_st();
    private final int capability;
    private final int multiprocessors;
    private final long freeBytes;
    private Thread bound = Thread.currentThread();

    Device() {
        check(cudart.cudaSetDevice(0));
        capability = 10 * attribute(cudart.cudaDevAttrComputeCapabilityMajor)
                + attribute(cudart.cudaDevAttrComputeCapabilityMinor);
        if (capability < OLDEST_CAPABILITY) {
            throw new IllegalStateException(name() + " is older than Turing, the first that CUDA 13 runs on");
        }
        multiprocessors = attribute(cudart.cudaDevAttrMultiProcessorCount);
        try (SizeTPointer free = new SizeTPointer(1);
                SizeTPointer total = new SizeTPointer(1)) {
            check(cudart.cudaMemGetInfo(free, total));
            freeBytes = free.get();
        }
        check(cudart.cudaStreamCreateWithFlags(stream, cudart.cudaStreamNonBlocking));
    }

    /** Throws for a failure of the runtime or the driver, which number their errors alike. */
    static void check(int status) {
        if (status != cudart.cudaSuccess) {
            cudart.cudaGetLastError();
            if (status == cudart.cudaErrorMemoryAllocation) {
                throw new OutOfMemoryError("the GPU's memory is full");
            }
            throw new IllegalStateException("CUDA error " + status + ", "
                    + cudart.cudaGetErrorString(status).getString());
        }
    }

    private static int attribute(int which) {
        int[] value = new int[1];
        check(cudart.cudaDeviceGetAttribute(value, which, 0));
        return value[0];
    }

    static String name() {
        byte[] name = new byte[256];
        check(cudart.cuDeviceGetName(name, name.length, 0));
        return new String(name, StandardCharsets.UTF_8).trim();
    }

    /** Such as 90 for sm_90. */
    int capability() {
        return capability;
    }

    int multiprocessors() {
        return multiprocessors;
    }

    /** As it was when the engine started. */
    long freeBytes() {
        return freeBytes;
    }

    /** Makes the GPU current for the calling thread. Fiji runs each command on a new one. */
    void bind() {
        if (bound != Thread.currentThread()) {
            check(cudart.cudaSetDevice(0));
            bound = Thread.currentThread();
        }
    }

    CUstream_st stream() {
        bind();
        return stream;
    }

    void zero(Tensor tensor) {
        check(cudart.cudaMemsetAsync(
                DeviceMemory.of(tensor), 0, (long) Float.BYTES * tensor.shape().size(), stream()));
    }

    void finish() {
        check(cudart.cudaStreamSynchronize(stream()));
    }

    /** Captures the work as a CUDA graph. */
    Engine.Recording record(Runnable work) {
        CUgraph_st graph = new CUgraph_st();
        CUgraphExec_st executable = new CUgraphExec_st();
        check(cudart.cudaStreamBeginCapture(stream(), cudart.cudaStreamCaptureModeRelaxed));
        try {
            int status;
            try {
                work.run();
            } finally {
                status = cudart.cudaStreamEndCapture(stream, graph);
            }
            check(status);
            check(cudart.cudaGraphInstantiate(executable, graph, 0));
        } finally {
            if (!graph.isNull()) {
                cudart.cudaGraphDestroy(graph);
            }
        }
        return new Engine.Recording() {
            @Override
            public void play() {
                check(cudart.cudaGraphLaunch(executable, stream()));
            }

            @Override
            public void close() {
                cudart.cudaGraphExecDestroy(executable);
            }
        };
    }

    @Override
    public void close() {
        cudart.cudaStreamDestroy(stream());
    }
}
