package org.cosmicrim.compute;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cosmicrim.Fixtures;
import org.cosmicrim.compute.cuda.PassSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiles the kernels where nvcc is installed, so that a machine without a GPU still catches a broken source. */
class CudaSourcesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "fields.cu, -arch=sm_75",
        "groups.cu, -arch=sm_75",
        "poisson.cu, -arch=sm_75 -DLONG=32 -DSHORT=32 -DCOLUMNS=8",
        "convolution.cu, -arch=sm_80 -include tile.cu -DSIDE=3 -DINPUTS=4 -DOUTPUTS=12 -DTILE_Y=4 -DTILE_Z=4 -DPLANES=3"
                + " -DCHUNK=8 -DCOLUMNS=2 -DWARPS=4",
        "kernel-gradient.cu, -arch=sm_90 -include tile.cu -DSIDE=5 -DINPUTS=32 -DOUTPUTS=64 -DTILE_Y=8 -DTILE_Z=1"
                + " -DPLANES=1 -DCHUNK=32 -DCOLUMNS=4 -DWARPS=10"
    })
    void kernelSourcesCompile(String name, String options) throws Exception {
        compile(Fixtures.resource("org/cosmicrim/compute/cuda/" + name), options);
    }

    @Test
    void aPassWithEveryOperationCompiles() throws Exception {
        List<Pass.Step> steps = Arrays.stream(Pass.Operation.values())
                .map(operation -> new Pass.Step(operation, 0, 0))
                .toList();
        List<PassSource.Strides> strides = List.of(new PassSource.Strides(16, 1));
        String text = new PassSource(steps, List.of(steps.size() - 1), 1, strides, strides, 8, 4, false).text();
        compile(Files.writeString(folder.resolve("pass.cu"), text), "-arch=sm_90");
    }

    private void compile(Path source, String options) throws Exception {
        assumeTrue(
                Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                        .anyMatch(dir -> new File(dir, "nvcc").exists()),
                "nvcc is not installed");
        List<String> command = new ArrayList<>(List.of(
                "nvcc", "-std=c++17", "-cubin", "-o", folder.resolve("out").toString(), source.toString()));
        command.addAll(List.of(options.split(" ", -1)));
        Process nvcc = new ProcessBuilder(command)
                .directory(source.getParent().toFile())
                .redirectErrorStream(true)
                .start();
        String log = new String(nvcc.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, nvcc.waitFor(), log);
    }
}
