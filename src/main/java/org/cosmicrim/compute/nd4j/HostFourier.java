package org.cosmicrim.compute.nd4j;

import java.util.HashMap;
import java.util.Map;
import org.cosmicrim.compute.Grid;

/** Keeps the transforms of the last few grids. */
final class HostFourier implements AutoCloseable {
    private static final int GRIDS_KEPT = 3;

    private final Team team;
    private final DeferredSimd<Butterflies> simd = new DeferredSimd<>(Butterflies.class);
    private final Map<Grid, GridFourier> byGrid = new HashMap<>();

    HostFourier(Team team) {
        this.team = team;
    }

    /** For so many transforms. */
    GridFourier on(Grid grid, int count) {
        simd.expect((long) count * grid.cells());
        if (byGrid.size() == GRIDS_KEPT && !byGrid.containsKey(grid)) {
            close();
        }
        return byGrid.computeIfAbsent(
                grid,
                key -> new GridFourier(team, key, NativeLibraries.hasFftw() ? FftwStages::new : JavaStages::new, simd));
    }

    @Override
    public void close() {
        byGrid.values().forEach(GridFourier::close);
        byGrid.clear();
    }
}
