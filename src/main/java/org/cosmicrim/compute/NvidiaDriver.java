package org.cosmicrim.compute;

import java.io.File;
import java.util.List;

/** A quick look for a GPU. Every run on a machine without one asks, and loading the CUDA bindings is slow to fail. */
public final class NvidiaDriver {
    /** The driver's marks on Linux, on Linux under Windows, and on Windows. */
    private static final List<String> FILES =
            List.of("/dev/nvidiactl", "/dev/dxg", System.getenv("SystemRoot") + "/System32/nvcuda.dll");

    private NvidiaDriver() {}

    public static void require() {
        if (FILES.stream().noneMatch(file -> new File(file).exists())) {
            throw new IllegalStateException("this machine has no NVIDIA driver");
        }
    }
}
