package org.cosmicrim.field;

import java.util.stream.IntStream;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Slab;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;

/** Moves a field to another grid on the same box, by cutting its spectrum sharply or padding it with zeros. */
public final class Resampling {
    private Resampling() {}

    /** Keeps the modes that lie below Nyquist on both grids, exactly. Grid point 0 stays where it is. */
    public static Volume resampled(Workspace workspace, Volume volume, Box target) {
        return workspace.tidily(() -> {
            Tensor spectrum = workspace.scoped(() -> new Fourier(workspace, volume.box()).spectrum(volume));
            return resampled(spectrum, volume.box(), target, volume.description());
        });
    }

    /** The same from the field's spectrum, of which only the sheets that are needed come to the host. */
    public static Volume resampled(Tensor spectrum, Box source, Box target, Description description) {
        if (IntStream.range(0, 3).anyMatch(axis -> Math.abs(target.length(axis) / source.length(axis) - 1) > 1e-4)) {
            throw new IllegalArgumentException(source + " and " + target + " are not the same box");
        }
        Workspace workspace = spectrum.workspace();
        float[] shared = sharedModes(spectrum, source.grid(), target.grid());
        float[] values = workspace.tidily(() -> new Fourier(workspace, target)
                .field(workspace.upload(new Shape(1, target.grid().modes(), 2), shared))
                .toArray());
        return new Volume(values, target, description);
    }

    private static float[] sharedModes(Tensor spectrum, Grid from, Grid to) {
        int[] highest = IntStream.range(0, 3)
                .map(axis -> (Math.min(from.side(axis), to.side(axis)) - 1) / 2)
                .toArray();
        double scale = Math.sqrt((double) to.cells() / from.cells()); // spectra keep the sum of squares
        float[] shared = new float[2 * to.modes()];
        for (int z = -highest[2]; z <= highest[2]; z++) {
            Slab slab = new Slab(from, z, 1);
            float[] sheet = spectrum.workspace().tidily(() -> slab.cut(spectrum).toArray());
            for (int y = -highest[1]; y <= highest[1]; y++) {
                int source = rowStart(from, y, 0);
                int target = rowStart(to, y, z);
                for (int i = 0; i < 2 * (highest[0] + 1); i++) {
                    shared[target + i] = (float) (scale * sheet[source + i]);
                }
            }
        }
        return shared;
    }

    private static int rowStart(Grid grid, int y, int z) {
        return 2 * grid.modesX() * (Math.floorMod(z, grid.nz()) * grid.ny() + Math.floorMod(y, grid.ny()));
    }
}
