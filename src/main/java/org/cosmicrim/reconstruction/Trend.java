package org.cosmicrim.reconstruction;

import com.google.gson.annotations.SerializedName;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.QRDecomposition;
import org.hipparchus.linear.RealMatrix;

/**
 * A quantity as a polynomial in the conditions, and its scatter about that from box to box, in boxes of
 * {@link #BOX_VOLUME}.
 */
public record Trend(
        @SerializedName("coefficients") List<Double> coefficients,
        @SerializedName("scatter") double scatter) {
    /** In (Mpc/h)³. */
    static final double BOX_VOLUME = 64e6;

    /** Holds at zero the terms in a condition that did not vary. */
    private static final double RIDGE = 1e-2;

    /** The quantity in one box of the given volume. */
    record Point(Conditions conditions, double volume, double value) {}

    public Trend {
        coefficients = List.copyOf(coefficients);
    }

    /** Least squares, with each box weighted by its volume. */
    static Trend fit(List<Point> points) {
        int size = terms(points.get(0).conditions()).length;
        RealMatrix design = MatrixUtils.createRealMatrix(points.size() + size, size);
        double[] values = new double[points.size() + size];
        for (int row = 0; row < points.size(); row++) {
            Point point = points.get(row);
            double weight = Math.sqrt(point.volume() / BOX_VOLUME);
            design.setRow(
                    row,
                    Arrays.stream(terms(point.conditions()))
                            .map(term -> weight * term)
                            .toArray());
            values[row] = weight * point.value();
        }
        for (int term = 1; term < size; term++) {
            design.setEntry(points.size() + term, term, RIDGE);
        }
        double[] solution = new QRDecomposition(design)
                .getSolver()
                .solve(MatrixUtils.createRealVector(values))
                .toArray();
        double misfit = MatrixUtils.createRealVector(design.operate(solution))
                .getDistance(MatrixUtils.createRealVector(values));
        return new Trend(
                Arrays.stream(solution).boxed().toList(), misfit / Math.sqrt(Math.max(1, points.size() - size)));
    }

    double at(Conditions conditions) {
        double[] terms = terms(conditions);
        return IntStream.range(0, terms.length)
                .mapToDouble(i -> coefficients.get(i) * terms[i])
                .sum();
    }

    /** Quadratic in all four, and cubic where the density, whose range is widest, comes in twice. */
    private static double[] terms(Conditions conditions) {
        float[] features = conditions.features();
        double[] x = {1, features[0], features[1], features[2], features[3]};
        DoubleStream.Builder terms = DoubleStream.builder();
        for (int i = 0; i < x.length; i++) {
            for (int j = i; j < x.length; j++) {
                terms.add(x[i] * x[j]);
            }
        }
        for (int i = 1; i < x.length; i++) {
            terms.add(x[1] * x[1] * x[i]);
        }
        return terms.build().toArray();
    }
}
