package org.cosmicrim.reconstruction;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.cosmicrim.cosmology.Curve;
import org.cosmicrim.forward.Bias;
import org.cosmicrim.forward.Calibration;

/**
 * How training data of one weighting change with the conditions: their {@link HaloFingerprint}, and the forward model's
 * bias and the logarithm of its noise.
 */
public record Trends(
        @SerializedName("fingerprint") List<Trend> fingerprint,
        @SerializedName("b1") Trend b1,
        @SerializedName("b2") Trend b2,
        @SerializedName("noise") List<Trend> noise) {
    /** Values of k·cellSize. */
    private static final List<Double> NOISE_KNOTS = List.of(0.3, 0.6, 1.0, 1.5, 2.2, 3.0, 4.0);

    /** The least scatter assumed, since other halo finders and the polynomial itself are off by a little. */
    private static final double LEAST_SCATTER = 0.02;

    /** What was measured in one training box. */
    public record Measured(
            Conditions conditions, double volume, HaloFingerprint fingerprint, Calibration calibration) {}

    public Trends {
        fingerprint = List.copyOf(fingerprint);
        noise = List.copyOf(noise);
        Objects.requireNonNull(b1);
        Objects.requireNonNull(b2);
    }

    public static Trends fit(List<Measured> boxes) {
        Function<ToDoubleFunction<Measured>, Trend> trend = quantity -> Trend.fit(boxes.stream()
                .map(box -> new Trend.Point(box.conditions(), box.volume(), quantity.applyAsDouble(box)))
                .toList());
        return new Trends(
                IntStream.range(0, HaloFingerprint.SIZE)
                        .mapToObj(i -> trend.apply(box -> box.fingerprint().value(i)))
                        .toList(),
                trend.apply(box -> box.calibration().bias().b1()),
                trend.apply(box -> box.calibration().bias().b2()),
                NOISE_KNOTS.stream()
                        .map(k -> trend.apply(box ->
                                Math.log(box.calibration().noise().function().applyAsDouble(k))))
                        .toList());
    }

    Calibration calibration(Conditions data) {
        return new Calibration(
                new Bias(b1.at(data), b2.at(data)),
                new Curve(
                        NOISE_KNOTS,
                        noise.stream().map(trend -> Math.exp(trend.at(data))).toList()));
    }

    Clustering clustering(Conditions data) {
        List<Trend> bands = fingerprint.subList(0, Clustering.RADIAL);
        return new Clustering(
                bands.stream().map(trend -> Math.exp(trend.at(data))).toList(),
                bands.stream()
                        .map(trend -> Math.hypot(trend.scatter(), LEAST_SCATTER))
                        .toList(),
                Trend.BOX_VOLUME);
    }

    /** χ² of a box of the given volume, if these were its conditions. */
    double misfit(Conditions data, HaloFingerprint seen, double volume) {
        double sum = 0;
        for (int i = 0; i < fingerprint.size(); i++) {
            Trend trend = fingerprint.get(i);
            double scatter =
                    Math.hypot(trend.scatter() * Math.sqrt(Math.max(1, Trend.BOX_VOLUME / volume)), LEAST_SCATTER);
            double value = seen.value(i); // a tiny box has no modes in the lowest band
            sum += Double.isNaN(value) ? 0 : Math.pow((value - trend.at(data)) / scatter, 2);
        }
        return sum;
    }
}
