package org.cosmicrim.spectra;

import java.util.ArrayList;
import java.util.List;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Tensor;

/** The phases of a field's longest waves, by their signed numbers of periods along x, y and z. */
final class LongWaves {
    private final int reach;
    private final double[] phases;

    /** Keeps waves of up to {@code reach} periods along each axis. */
    LongWaves(Tensor spectrum, Grid grid, int reach) {
        this.reach = reach;
        float[] values = spectrum.toArray();
        phases = new double[(int) Math.pow(2 * reach + 1, 3)];
        for (int[] wave : within(reach)) {
            int row = Math.floorMod(wave[2], grid.nz()) * grid.ny() + Math.floorMod(wave[1], grid.ny());
            int at = 2 * (row * grid.modesX() + wave[0]);
            boolean absent = values[at] == 0 && values[at + 1] == 0;
            phases[index(wave)] = absent ? Double.NaN : Math.atan2(values[at + 1], values[at]);
            phases[phases.length - 1 - index(wave)] = -phases[index(wave)];
        }
    }

    /** One of each pair of opposite waves in a ball, the mean aside. */
    static List<int[]> within(int radius) {
        List<int[]> waves = new ArrayList<>();
        for (int x = 0; x <= radius; x++) {
            for (int y = x == 0 ? 0 : -radius; y <= radius; y++) {
                for (int z = x == 0 && y == 0 ? 1 : -radius; z <= radius; z++) {
                    if (x * x + y * y + z * z <= radius * radius) {
                        waves.add(new int[] {x, y, z});
                    }
                }
            }
        }
        return waves;
    }

    /** NaN where the field has no such wave. */
    double phase(int[] wave) {
        return phases[index(wave)];
    }

    private int index(int[] wave) {
        int side = 2 * reach + 1;
        return ((wave[0] + reach) * side + wave[1] + reach) * side + wave[2] + reach;
    }
}
