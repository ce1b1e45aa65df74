package org.cosmicrim.compute.nd4j;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.function.IntToDoubleFunction;
import org.cosmicrim.Fixtures;
import org.cosmicrim.compute.Grid;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The conformance suite covers these only where there is no FFTW. */
class JavaStagesTest {
    @ParameterizedTest
    @CsvSource({"32, 16, 8", "7, 6, 5", "12, 9, 11"})
    void aModeIsItsDirectSumAndItsTransposeIsAWave(int nx, int ny, int nz) {
        Grid grid = new Grid(nx, ny, nz);
        try (Team team = new Team(2);
                GridFourier fourier =
                        new GridFourier(team, grid, JavaStages::new, new DeferredSimd<>(Butterflies.class))) {
            float[] noise = Fixtures.gaussian(grid.cells(), 1);
            float[] ones = Fixtures.tabulate(grid.modes(), i -> 1);
            float[] spectrum = new float[2 * grid.modes()];
            fourier.analyse(1, false, ones, noise, spectrum);

            // The mode (1, 3, 2).
            int sheet = nx * ny;
            IntToDoubleFunction phase = i -> -2
                    * Math.PI
                    * (1.0 * (i % nx) / nx
                            + 3.0 * Math.floorDiv(i % sheet, nx) / ny
                            + 2.0 * Math.floorDiv(i, sheet) / nz);
            float[] cosine = Fixtures.tabulate(noise.length, i -> Math.cos(phase.applyAsDouble(i)));
            float[] sine = Fixtures.tabulate(noise.length, i -> Math.sin(phase.applyAsDouble(i)));
            int at = 2 * ((2 * ny + 3) * grid.modesX() + 1);
            assertEquals(Fixtures.dot(noise, cosine), spectrum[at], 1e-3);
            assertEquals(Fixtures.dot(noise, sine), spectrum[at + 1], 1e-3);

            float[] wave = new float[noise.length];
            fourier.synthesise(1, false, ones, Fixtures.tabulate(spectrum.length, i -> i == at + 1 ? 1 : 0), wave);
            Fixtures.assertClose(sine, wave, 1e-5);
        }
    }
}
