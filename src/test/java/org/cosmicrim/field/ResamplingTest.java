package org.cosmicrim.field;

import org.cosmicrim.Fixtures;
import org.cosmicrim.compute.EngineChoice;
import org.cosmicrim.compute.Workspace;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResamplingTest {
    /** A mean, a wave that every grid here holds, and a wave along y with the given number of periods. */
    private static float[] waves(Box box, int periods, double amplitude) {
        int n = box.grid().nx();
        return Fixtures.tabulate(box.grid().cells(), i -> {
            double x = 2 * Math.PI * (i % n) / n;
            double y = 2 * Math.PI * (Math.floorDiv(i, n) % n) / n;
            double z = 2 * Math.PI * Math.floorDiv(i, n * n) / n;
            return 0.3 + Math.cos(x - 2 * y + z + 1) + amplitude * Math.cos(periods * y);
        });
    }

    @ParameterizedTest
    @CsvSource({"16, 8, 3, 1", "16, 8, 4, 0", "16, 8, 5, 0", "12, 7, 3, 1", "7, 12, 3, 1", "8, 20, 4, 0"})
    void keepsExactlyTheWavesBelowBothNyquists(int from, int to, int periods, int kept) {
        Box source = Box.cube(from, 100);
        Box target = Box.cube(to, 100);
        try (Workspace workspace = new Workspace(EngineChoice.ND4J.start())) {
            Volume volume = new Volume(waves(source, periods, 1), source, Description.UNKNOWN);
            Fixtures.assertClose(
                    waves(target, periods, kept),
                    Resampling.resampled(workspace, volume, target).values(),
                    1e-5);
        }
    }
}
