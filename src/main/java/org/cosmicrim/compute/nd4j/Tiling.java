package org.cosmicrim.compute.nd4j;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.cosmicrim.compute.Grid;

/**
 * How a layer is cut up for Winograd's method. A tile is a square of outputs across y and z, and a run of cells along
 * x. Along x the convolution stays direct: at each of the square's points it is a matrix product whose rows overlap.
 */
final class Tiling {
    private static final int MOST_ROW_FLOATS = 2048;

    /** Tiles are taken in batches of about this many cells along x, so that a point's weights serve that many. */
    private static final int BATCH_CELLS = 64;

    final HostLayer layer;
    final Winograd winograd;
    final GroupedKernel kernel;
    final Matrices.Product forward;
    final Matrices.Product backward;
    final int count;
    final int batch;

    /** Floats in a row of inputs, of outputs and of weights, and from each row to the next. */
    final int inputLength;

    final int outputLength;
    final int weightLength;
    final int inputStride;
    final int outputStride;
    final int weightStride;

    private final int cells;
    private final int paddedCells;
    private final int alongX;
    private final int alongY;

    Tiling(HostLayer layer, int lanes) {
        this.layer = layer;
        winograd = Winograd.forSide(layer.side());
        Grid grid = layer.grid();
        int inputs = layer.inputs();
        int outputs = layer.outputs();
        int most = Math.max(32, MOST_ROW_FLOATS / Math.max(inputs, outputs));
        cells = Math.min(
                grid.nx(), roundUp(Team.pieces(grid.nx(), Team.pieces(grid.nx(), most)), Matrices.ROW_MULTIPLE));
        alongX = Team.pieces(grid.nx(), cells);
        alongY = Team.pieces(grid.ny(), winograd.outputs);
        count = alongX * alongY * Team.pieces(grid.nz(), winograd.outputs);
        batch = Math.max(1, Math.min(BATCH_CELLS / cells, count / 2));

        int group = Collections.min(
                List.of(1, 2, 4, 8, 16),
                Comparator.comparingInt(g -> rows(g) * (layer.side() - 1 + g) * roundUp(g * outputs, lanes)));
        int groups = Team.pieces(cells, group);
        int depth = (layer.side() - 1 + group) * inputs;
        int width = roundUp(group * outputs, lanes);
        int paddedDepth = roundUp(depth, Matrices.ROW_MULTIPLE);
        kernel = new GroupedKernel(layer, group, width);
        forward = new Matrices.Product(
                rows(group), width / lanes, depth, group * inputs, 1, width, group * outputs, false);
        backward = new Matrices.Product(
                paddedDepth, width / lanes, groups, 1, group * inputs, group * outputs, width, true);

        paddedCells = groups * group + layer.side() - 1;
        inputLength = paddedCells * inputs;
        outputLength = groups * group * outputs;
        weightLength = depth * width;
        inputStride = stride(rows(group) * group * inputs + paddedDepth);
        outputStride = stride(rows(group) * group * outputs + lanes);
        weightStride = stride(paddedDepth * width);
    }

    private int rows(int group) {
        return roundUp(Team.pieces(cells, group), Matrices.ROW_MULTIPLE);
    }

    /** An odd number of cache lines, so that a square of rows spreads over the cache. */
    private static int stride(int floats) {
        return 16 * (Team.pieces(floats, 16) | 1);
    }

    private static int roundUp(int value, int multiple) {
        return Team.pieces(value, multiple) * multiple;
    }

    int points() {
        return winograd.points * winograd.points;
    }

    int batches() {
        return Team.pieces(count, batch);
    }

    /** Copies the rows that a tile's outputs depend on. */
    void readInputs(int tile, float[] field, float[] rows) {
        int halo = layer.side() / 2;
        for (int point = 0; point < points(); point++) {
            int at = point * inputStride;
            layer.inputRow(
                    x(tile) - halo,
                    y(tile) - halo + point % winograd.points,
                    z(tile) - halo + point / winograd.points,
                    paddedCells,
                    (start, offset, length) -> System.arraycopy(field, start, rows, at + offset, length));
        }
    }

    /** Copies a tile's outputs into the field or, if {@code read}, out of it, with zeros past the grid's edge. */
    void copyOutputs(int tile, float[] field, float[] rows, boolean read) {
        Grid grid = layer.grid();
        int side = winograd.outputs;
        for (int row = 0; row < side * side; row++) {
            int y = y(tile) + row % side;
            int z = z(tile) + row / side;
            boolean inside = y < grid.ny() && z < grid.nz();
            int length = inside ? Math.min(cells, grid.nx() - x(tile)) * layer.outputs() : 0;
            int start = inside ? ((z * grid.ny() + y) * grid.nx() + x(tile)) * layer.outputs() : 0;
            int at = row * outputStride;
            if (read) {
                System.arraycopy(field, start, rows, at, length);
                Arrays.fill(rows, at + length, at + outputLength, 0);
            } else {
                System.arraycopy(rows, at, field, start, length);
            }
        }
    }

    private int x(int tile) {
        return tile % alongX * cells;
    }

    private int y(int tile) {
        return tile / alongX % alongY * winograd.outputs;
    }

    private int z(int tile) {
        return tile / alongX / alongY * winograd.outputs;
    }
}
