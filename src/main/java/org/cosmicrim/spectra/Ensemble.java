package org.cosmicrim.spectra;

import com.google.gson.annotations.SerializedName;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cosmicrim.BadInputException;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;

/** The power of many boxes in the same shells: their mean k in h/Mpc, their mode counts, and each box's P in (Mpc/h)³. */
public record Ensemble(List<Double> k, List<Long> modes, List<Member> members) {
    /** {@code position} is the box's place in the whole set, which fixes the order of the sums however it was split. */
    public record Member(
            @SerializedName("position") int position,
            @SerializedName("input") String input,
            @SerializedName("power") List<Double> power) {}

    public Ensemble {
        if (modes.size() != k.size() || members.stream().anyMatch(member -> member.power.size() != k.size())) {
            throw new IllegalArgumentException("the spectra differ in length");
        }
    }

    public static Ensemble of(int position, String input, List<Shell> shells) {
        return new Ensemble(
                shells.stream().map(Shell::k).toList(),
                shells.stream().map(Shell::modes).toList(),
                List.of(new Member(
                        position, input, shells.stream().map(Shell::power).toList())));
    }

    public static Ensemble union(Collection<Ensemble> parts) {
        List<Ensemble> filled =
                parts.stream().filter(part -> !part.members.isEmpty()).toList();
        if (filled.isEmpty()) {
            return new Ensemble(List.of(), List.of(), List.of());
        }
        Ensemble first = filled.get(0);
        for (Ensemble part : filled) {
            if (!part.modes.equals(first.modes) || Math.abs(part.k.get(0) / first.k.get(0) - 1) > 1e-4) {
                throw new BadInputException("the box or grid of " + part.members.get(0).input + " differs from that of "
                        + first.members.get(0).input + ", so their spectra have no mean; run each kind of box apart");
            }
        }
        return new Ensemble(
                first.k,
                first.modes,
                filled.stream()
                        .flatMap(part -> part.members.stream())
                        .sorted(Comparator.comparingInt(Member::position))
                        .toList());
    }

    public List<Double> mean() {
        return IntStream.range(0, k.size())
                .mapToObj(i -> members.stream().collect(Collectors.averagingDouble(member -> member.power.get(i))))
                .toList();
    }

    /** Of one box's power, with count − 1 in the denominator. Fewer than two boxes have none. */
    public Optional<List<List<Double>>> covariance() {
        if (members.size() < 2) {
            return Optional.empty();
        }
        List<Double> mean = mean();
        RealMatrix deviations = MatrixUtils.createRealMatrix(members.stream()
                .map(member -> IntStream.range(0, mean.size())
                        .mapToDouble(i -> member.power.get(i) - mean.get(i))
                        .toArray())
                .toArray(double[][]::new));
        RealMatrix covariance = deviations.transposeMultiply(deviations).scalarMultiply(1.0 / (members.size() - 1));
        return Optional.of(Arrays.stream(covariance.getData())
                .map(row -> Arrays.stream(row).boxed().toList())
                .toList());
    }
}
