package org.cosmicrim.compute.nd4j;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.cosmicrim.Fixtures;
import org.cosmicrim.compute.Grid;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The plain loops against the SIMD kernels, which the conformance suite compares with the definition. */
class ScalarMatricesTest {
    @ParameterizedTest
    @CsvSource({"3, 1, 1, false", "3, 7, 3, false", "5, 2, 16, false", "3, 8, 5, true", "5, 16, 2, true"})
    void convolutionsAndTheirGradientsAgree(int side, int inputCount, int outputCount, boolean transposed) {
        Matrices simd = Simd.load(Matrices.class);
        assumeTrue(simd != null, "the Vector API is not available");
        Grid grid = new Grid(13, 6, 7);
        HostLayer layer = new HostLayer(grid, side, inputCount, outputCount, transposed);
        float[] input = Fixtures.gaussian(grid.cells() * inputCount, 1);
        float[] kernel = Fixtures.gaussian(side * side * side * inputCount * outputCount, 2);
        float[][] outputs = new float[2][grid.cells() * outputCount];
        float[][] gradients = new float[2][kernel.length];
        try (Team team = new Team(2)) {
            for (int i = 0; i < 2; i++) {
                WinogradConvolutions convolutions =
                        new WinogradConvolutions(team, i == 0 ? simd : new ScalarMatrices());
                convolutions.convolve(layer, input, kernel, outputs[i]);
                convolutions.kernelGradient(layer, input, outputs[0], gradients[i]);
            }
        }
        Fixtures.assertClose(outputs[0], outputs[1], 2e-5);
        Fixtures.assertClose(gradients[0], gradients[1], 2e-5);
    }
}
