package org.cosmicrim.compute;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cosmicrim.Fixtures;

/** The kernels as their definitions state them, in double precision and with no thought for speed. */
final class Direct {
    private Direct() {}

    static int[] coordinates(Grid grid, int cell) {
        return new int[] {cell % grid.nx(), cell / grid.nx() % grid.ny(), cell / grid.nx() / grid.ny()};
    }

    static int cell(Grid grid, int x, int y, int z) {
        return (Math.floorMod(z, grid.nz()) * grid.ny() + Math.floorMod(y, grid.ny())) * grid.nx()
                + Math.floorMod(x, grid.nx());
    }

    /** The discrete Fourier transform, for k_x ≥ 0, as real and imaginary parts. */
    static float[] transform(Grid grid, float[] field) {
        Grid half = new Grid(grid.modesX(), grid.ny(), grid.nz());
        return Fixtures.tabulate(2 * grid.modes(), i -> {
            int[] k = coordinates(half, i / 2);
            return IntStream.range(0, grid.cells())
                    .mapToDouble(cell -> {
                        int[] x = coordinates(grid, cell);
                        double phase = -2
                                * Math.PI
                                * IntStream.range(0, 3)
                                        .mapToDouble(a -> (double) k[a] * x[a] / grid.side(a))
                                        .sum();
                        return field[cell] * (i % 2 == 0 ? Math.cos(phase) : Math.sin(phase));
                    })
                    .sum();
        });
    }

    /** Each cell takes the product of three triangles, one cell wide each way, of its periodic distance to a point. */
    static float[] paint(Grid grid, double cellSize, float[] positions, float[] weights) {
        int count = positions.length / 3;
        return Fixtures.tabulate(weights.length / count * grid.cells(), i -> {
            int[] at = coordinates(grid, i % grid.cells());
            double sum = 0;
            for (int point = 0; point < count; point++) {
                double share = weights[i / grid.cells() * count + point];
                for (int a = 0; a < 3; a++) {
                    share *= Math.max(
                            0,
                            1
                                    - Math.abs(Math.IEEEremainder(
                                            positions[a * count + point] / cellSize - at[a], grid.side(a))));
                }
                sum += share;
            }
            return sum;
        });
    }

    /** Visits every product of a convolution by its three indices. */
    interface Product {
        void of(int input, int weight, int output);
    }

    static void convolution(Grid grid, int side, int inputs, int outputs, Product product) {
        for (int cell = 0; cell < grid.cells(); cell++) {
            int[] at = coordinates(grid, cell);
            for (int tap = 0; tap < side * side * side; tap++) {
                int[] shift = coordinates(Grid.cube(side), tap);
                int source = cell(
                        grid, at[0] + shift[0] - side / 2, at[1] + shift[1] - side / 2, at[2] + shift[2] - side / 2);
                for (int in = 0; in < inputs; in++) {
                    for (int out = 0; out < outputs; out++) {
                        product.of(source * inputs + in, (tap * inputs + in) * outputs + out, cell * outputs + out);
                    }
                }
            }
        }
    }

    /** Friends-of-friends in a periodic cube, by looking at every pair. */
    static Collection<List<Integer>> groups(float[] at, float side, float reach) {
        int count = at.length / 3;
        int[] labels = IntStream.range(0, count).toArray();
        for (int i = 0; i < count; i++) {
            for (int j = 0; j < i; j++) {
                double squared = 0;
                for (int plane = 0; plane < at.length; plane += count) {
                    double apart = (double) at[plane + i] - at[plane + j];
                    squared += Math.pow(apart - side * Math.rint(apart / side), 2);
                }
                int kept = labels[j];
                int merged = labels[i];
                if (squared <= reach * reach && kept != merged) {
                    Arrays.setAll(labels, k -> labels[k] == merged ? kept : labels[k]);
                }
            }
        }
        return IntStream.range(0, count)
                .boxed()
                .collect(Collectors.groupingBy(i -> labels[i]))
                .values();
    }
}
