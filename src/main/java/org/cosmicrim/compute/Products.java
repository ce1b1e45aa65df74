package org.cosmicrim.compute;

import java.util.List;

/** Tensors on a grid that are products of one factor for each axis. Only the factors are computed on the host. */
public final class Products {
    /** The factor at an index along an axis. */
    public interface Factor {
        double at(int axis, int index);
    }

    private Products() {}

    /** One plane for each factor. */
    public static Tensor of(Workspace workspace, Grid grid, List<Factor> factors) {
        float[] values = new float[factors.size() * (grid.nx() + grid.ny() + grid.nz())];
        int at = 0;
        for (Factor factor : factors) {
            for (int axis = 0; axis < 3; axis++) {
                for (int index = 0; index < grid.side(axis); index++) {
                    values[at++] = (float) factor.at(axis, index);
                }
            }
        }
        return workspace.scoped(() -> {
            Tensor planes = workspace.allocate(new Shape(factors.size(), grid.cells(), 1));
            workspace.engine().multiplyOut(grid, workspace.column(values), planes);
            return planes;
        });
    }
}
