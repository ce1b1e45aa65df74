package org.cosmicrim.cosmology;

import com.google.gson.annotations.SerializedName;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** A function given at rising points: linear between them and level beyond the ends. */
public record Curve(
        @SerializedName("x") List<Double> x,
        @SerializedName("y") List<Double> y) {
    public Curve {
        x = List.copyOf(x);
        y = List.copyOf(y);
        if (x.isEmpty() || x.size() != y.size()) {
            throw new IllegalArgumentException("a curve needs as many values as points, and at least one");
        }
    }

    public DoubleUnaryOperator function() {
        double[] points = x.stream().mapToDouble(Double::doubleValue).toArray();
        double[] values = y.stream().mapToDouble(Double::doubleValue).toArray();
        return at -> interpolate(points, values, at);
    }

    static double interpolate(double[] points, double[] values, double at) {
        int found = Arrays.binarySearch(points, at);
        if (found >= 0) {
            return values[found];
        }
        int above = -found - 1;
        if (above == 0 || above == points.length) {
            return values[Math.max(above - 1, 0)];
        }
        double share = (at - points[above - 1]) / (points[above] - points[above - 1]);
        return values[above - 1] + share * (values[above] - values[above - 1]);
    }
}
