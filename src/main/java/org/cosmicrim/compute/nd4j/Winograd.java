package org.cosmicrim.compute.nd4j;

import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;

/**
 * Winograd's minimal filtering (Lavin and Gray 2016): m outputs of a filter g over inputs d are Aᵀ·[(G·g) ⊙ (Bᵀ·d)],
 * from m + side − 1 multiplications. A and G evaluate polynomials at that many points, and B interpolates.
 */
final class Winograd {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    /** By the kernel's side. Each pair of points gives rows with the same zeros. */
    private static final Map<Integer, Winograd> BY_SIDE = Map.of(
            1, new Winograd(1, 0),
            3, new Winograd(3, 0, INFINITY, 0.625, -0.625, 1.5, -1.5),
            5, new Winograd(5, 0, INFINITY, 0.5, -0.5, 1, -1, 2, -2));

    final int points;
    final int outputs;
    final Transform ofInput;
    final Transform ofKernel;
    final Transform toOutput;
    final Transform ofOutputGradient;
    final Transform toKernelGradient;

    private Winograd(int side, double... nodes) {
        points = nodes.length;
        outputs = points - side + 1;
        RealMatrix a = vandermonde(nodes, outputs);
        RealMatrix g = vandermonde(nodes, side);
        ofInput = new Transform(MatrixUtils.inverse(vandermonde(nodes, points)).transpose());
        ofKernel = new Transform(g);
        toOutput = new Transform(a.transpose());
        ofOutputGradient = new Transform(a);
        toKernelGradient = new Transform(g.transpose());
    }

    static Winograd forSide(int side) {
        return Objects.requireNonNull(BY_SIDE.get(side), "kernels have sides of 1, 3 or 5");
    }

    private static RealMatrix vandermonde(double[] nodes, int powers) {
        RealMatrix matrix = MatrixUtils.createRealMatrix(nodes.length, powers);
        for (int i = 0; i < nodes.length; i++) {
            for (int power = 0; power < powers; power++) {
                matrix.setEntry(
                        i, power, nodes[i] == INFINITY ? (power == powers - 1 ? 1 : 0) : Math.pow(nodes[i], power));
            }
        }
        return matrix;
    }

    /** A matrix applied along both axes of a square of equally long rows. */
    static final class Transform {
        private final int inputs;
        private final int outputs;
        private final Matrices.Mix[] pairs;

        private Transform(RealMatrix matrix) {
            inputs = matrix.getColumnDimension();
            outputs = matrix.getRowDimension();
            pairs = IntStream.range(0, (outputs + 1) / 2)
                    .mapToObj(i ->
                            new Matrices.Mix(matrix.getRow(2 * i), matrix.getRow(Math.min(2 * i + 1, outputs - 1))))
                    .toArray(Matrices.Mix[]::new);
        }

        /** Rows are {@code stride} floats apart. {@code between} needs room for one for each input and output. */
        void apply(
                Matrices simd, float[] from, int start, float[] between, float[] to, int at, int stride, int length) {
            if (inputs == 1) {
                System.arraycopy(from, start, to, at, length);
                return;
            }
            for (int z = 0; z < inputs; z++) {
                along(simd, from, start + z * inputs * stride, between, z * outputs * stride, stride, length);
            }
            for (int y = 0; y < outputs; y++) {
                along(simd, between, y * stride, to, at + y * stride, outputs * stride, length);
            }
        }

        private void along(Matrices simd, float[] from, int start, float[] to, int at, int stride, int length) {
            for (int i = 0; i < pairs.length; i++) {
                int second = Math.min(2 * i + 1, outputs - 1);
                simd.mix(pairs[i], from, start, stride, to, at + 2 * i * stride, at + second * stride, length);
            }
        }
    }
}
