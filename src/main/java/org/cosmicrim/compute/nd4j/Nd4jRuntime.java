package org.cosmicrim.compute.nd4j;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bytedeco.fftw.global.fftw3;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.DynamicCustomOp;
import org.nd4j.linalg.factory.Nd4j;

/** Starts ND4J, which takes seconds, and calls its convolutions. */
final class Nd4jRuntime {

    private Nd4jRuntime() {}

    /** ND4J's oneDNN build is ten times as fast as its plain one, but needs AVX2. */
    static boolean hasAvx2() {
        return List.of("amd64", "x86_64").contains(System.getProperty("os.arch"))
                && Integer.parseInt(ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                                .getVMOption("UseAVX")
                                .getValue())
                        >= 2;
    }

    static boolean hasFftw() {
        return Nd4jRuntime.class.getResource("/org/bytedeco/fftw/" + Loader.Detector.getPlatform() + "/") != null;
    }

    /**
     * Loads JavaCPP and FFTW. JavaCPP reads its settings once, from system properties, so they are put back at once
     * for any other copy of it in the process.
     */
    static synchronized void loadNatives() {
        Map<String, String> settings = new HashMap<>(Map.of(
                "org.bytedeco.javacpp.logger", "slf4j", // silences a warning about presets of older versions
                "org.bytedeco.javacpp.maxPhysicalBytes", "0")); // which would count Fiji's images too
        if (hasAvx2()) {
            settings.put("org.bytedeco.javacpp.platform.extension", "-onednn-avx2");
        }
        settings.keySet().removeIf(key -> System.getProperty(key) != null);
        settings.forEach(System::setProperty);
        try {
            Loader.load(hasFftw() ? fftw3.class : Loader.class);
            Pointer.maxPhysicalBytes();
        } finally {
            settings.keySet().forEach(System::clearProperty);
        }
    }

    static void start() {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(Nd4jRuntime.class.getClassLoader());
        try {
            Nd4j.getExecutioner();
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    /** conv3dnew without padding, on channels-last arrays. */
    static DynamicCustomOp convolution(INDArray padded, INDArray kernel, INDArray output) {
        return operation("conv3dnew", List.of(padded, kernel), List.of(output));
    }

    /** Its adjoint. ND4J computes the gradients for the input and for the kernel together. */
    static DynamicCustomOp convolutionAdjoint(
            INDArray padded, INDArray kernel, INDArray outputGradient, INDArray byInput, INDArray byKernel) {
        return operation("conv3dnew_bp", List.of(padded, kernel, outputGradient), List.of(byInput, byKernel));
    }

    private static DynamicCustomOp operation(String name, List<INDArray> inputs, List<INDArray> outputs) {
        int[] taps =
                Arrays.stream(inputs.get(1).shape()).mapToInt(Math::toIntExact).toArray();
        // Kernel, stride, padding and dilation for each axis; "valid" mode; NDHWC; kernel as (z, y, x, in, out).
        return DynamicCustomOp.builder(name)
                .addInputs(inputs.toArray(INDArray[]::new))
                .addOutputs(outputs.toArray(INDArray[]::new))
                .addIntegerArguments(taps[0], taps[1], taps[2], 1, 1, 1, 0, 0, 0, 1, 1, 1, 0, 1, 0)
                .build();
    }
}
