package org.cosmicrim.spectra;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Tensor;

/**
 * Looks for swapped axes, flips and offsets between an estimate and the truth, in the phases of their long waves. A poor
 * estimate's phases scatter but still agree best as they are, so only a significant gain is reported.
 */
final class Alignment {
    private static final int ORIENTATION_REACH = 8;
    private static final int OFFSET_REACH = 16;

    /** Newton's steps use these shares of the reach. The longest waves come first, as their phases wrap last. */
    private static final List<Double> STEPS = List.of(0.25, 0.5, 0.5, 1.0, 1.0);

    /** In standard deviations. */
    private static final double SIGNIFICANT = 5;

    /** In cells. */
    private static final double LEAST_OFFSET = 0.25;

    private static final List<String> ORDERS = List.of("xyz", "zyx", "yxz", "xzy", "yzx", "zxy");

    /** The estimate's axes hold the truth's in this order. Bit a of {@code flips} says that its axis a is reversed. */
    private record Orientation(String order, int flips) {
        int source(int axis) {
            return order.charAt(axis) - 'x';
        }

        boolean isFlipped(int axis) {
            return (flips >> axis & 1) == 1;
        }
    }

    private final Grid grid;
    private final int reach;
    private final LongWaves estimate;
    private final LongWaves truth;

    Alignment(Grid grid, Tensor estimateSpectrum, Tensor truthSpectrum) {
        this.grid = grid;
        reach = Math.min(OFFSET_REACH, Math.min(grid.nx(), Math.min(grid.ny(), grid.nz())) / 4);
        estimate = new LongWaves(estimateSpectrum, grid, reach);
        truth = new LongWaves(truthSpectrum, grid, reach);
    }

    /** Each way in which the two are out of line, in words. */
    List<String> faults() {
        Orientation best = bestOrientation();
        List<String> faults = new ArrayList<>();
        List<Integer> moved = axes(axis -> best.source(axis) != axis);
        if (moved.size() == 2) {
            faults.add("axes " + names(moved) + " are swapped");
        } else if (moved.size() == 3) {
            faults.add("the axes are swapped round: the estimate's x, y and z are the truth's "
                    + names(IntStream.range(0, 3).mapToObj(best::source).toList()));
        }
        if (best.flips() != 0) {
            faults.add("the estimate is flipped along " + names(axes(best::isFlipped)));
        }
        double[] offset = significantOffset(best);
        List<Integer> shifted = axes(axis -> offset[axis] != 0);
        if (!shifted.isEmpty()) {
            boolean byHalf = shifted.stream().allMatch(axis -> Math.round(2 * Math.abs(offset[axis])) == 1);
            faults.add("the estimate has " + (byHalf ? "a half-cell" : "an") + " offset along " + names(shifted)
                    + shifted.stream()
                            .map(axis -> String.format(Locale.ROOT, "%+.1f", offset[axis]))
                            .collect(Collectors.joining(", ", " (", " cells)")));
        }
        return faults;
    }

    private Orientation bestOrientation() {
        List<int[]> waves = LongWaves.within(Math.min(reach, ORIENTATION_REACH));
        Orientation best = new Orientation(ORDERS.get(0), 0);
        // Each sum of cosines of unrelated phases has variance count/2.
        double toBeat = Math.max(0, agreement(best, waves)) + SIGNIFICANT * Math.sqrt(waves.size());
        for (String order : ORDERS) {
            for (int flips = 0; flips < 8; flips++) {
                Orientation tried = new Orientation(order, flips);
                if (axes(axis -> grid.side(axis) != grid.side(tried.source(axis)))
                        .isEmpty()) {
                    double agreement = agreement(tried, waves);
                    if (agreement > toBeat) {
                        best = tried;
                        toBeat = agreement;
                    }
                }
            }
        }
        return best;
    }

    private double agreement(Orientation orientation, List<int[]> waves) {
        return waves.stream()
                .mapToDouble(wave -> Math.cos(lag(orientation, wave)))
                .filter(Double::isFinite)
                .sum();
    }

    /** The truth's phase, once turned, less the estimate's. It is k·s for an estimate that is offset by s. */
    private double lag(Orientation orientation, int[] wave) {
        int[] turned = new int[3];
        double lag = -estimate.phase(wave);
        for (int axis = 0; axis < 3; axis++) {
            turned[orientation.source(axis)] = orientation.isFlipped(axis) ? -wave[axis] : wave[axis];
            lag += orientation.isFlipped(axis) ? k(wave, axis) : 0; // reversing an array takes cell i to −1 − i
        }
        return lag + truth.phase(turned);
    }

    /** The s in cells that maximises Σ cos(lag − k·s), with 0 on each axis where it is small or could be chance. */
    private double[] significantOffset(Orientation orientation) {
        double[] offset = new double[3];
        double[] error = new double[3];
        for (double share : STEPS) {
            double[] slope = new double[3];
            double[] slopeVariance = new double[3];
            double[] curvature = new double[3];
            double[] chanceVariance = new double[3];
            for (int[] wave : LongWaves.within((int) (share * reach))) {
                double left = lag(orientation, wave)
                        - k(wave, 0) * offset[0]
                        - k(wave, 1) * offset[1]
                        - k(wave, 2) * offset[2];
                double sine = Math.sin(left);
                double cosine = Math.cos(left);
                for (int axis = 0; axis < 3 && Double.isFinite(left); axis++) {
                    double k = k(wave, axis);
                    slope[axis] += k * sine;
                    slopeVariance[axis] += k * k * sine * sine;
                    curvature[axis] += k * k * cosine;
                    chanceVariance[axis] += k * k * k * k / 2;
                }
            }
            for (int axis = 0; axis < 3; axis++) {
                boolean peaked = curvature[axis] > SIGNIFICANT * Math.sqrt(chanceVariance[axis]);
                offset[axis] += peaked ? slope[axis] / curvature[axis] : 0;
                error[axis] = peaked ? Math.sqrt(slopeVariance[axis]) / curvature[axis] : Double.POSITIVE_INFINITY;
            }
        }
        return IntStream.range(0, 3)
                .mapToDouble(axis ->
                        Math.abs(offset[axis]) > Math.max(LEAST_OFFSET, SIGNIFICANT * error[axis]) ? offset[axis] : 0)
                .toArray();
    }

    /** In radians a cell. */
    private double k(int[] wave, int axis) {
        return 2 * Math.PI * wave[axis] / grid.side(axis);
    }

    private static List<Integer> axes(IntPredicate chosen) {
        return IntStream.range(0, 3).filter(chosen).boxed().toList();
    }

    private static String names(List<Integer> axes) {
        return axes.stream()
                .map(axis -> "xyz".substring(axis, axis + 1))
                .collect(Collectors.joining(", "))
                .replaceFirst(", (.)$", " and $1");
    }
}
