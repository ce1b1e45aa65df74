package org.cosmicrim.reconstruction;

import com.google.gson.annotations.SerializedName;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Words;
import org.cosmicrim.field.Weighting;

/**
 * The range of conditions that a network was trained over and is told of, in the units of {@link Conditions}, and what
 * its training data were like across that range, for each weighting that it saw.
 */
public record Coverage(
        @SerializedName("numberDensity") Range numberDensity,
        @SerializedName("redshift") Range redshift,
        @SerializedName("cellSize") Range cellSize,
        @SerializedName("massScatter") Range massScatter,
        @SerializedName("trends") Map<Weighting, Trends> trends) {
    /** The search goes this far past the range, so that data outside it are seen to be. */
    private static final double MARGIN = 1.5;

    private static final int DENSITIES_TRIED = 250;

    /** In χ², over the five numbers of a fingerprint, which are strongly correlated. */
    private static final double MOST_MISFIT = 50;

    private static final double CLEAR_LEAD = 9;

    public Coverage {
        Stream.of(numberDensity, redshift, cellSize, massScatter).forEach(Objects::requireNonNull);
        trends = new EnumMap<>(trends);
    }

    /** The covered conditions closest to the data's. {@code usual} supplies what does not vary. */
    Conditions nearest(Conditions data, Conditions usual) {
        Weighting weighting = data.weighting();
        Double density = data.numberDensity();
        return new Conditions(
                usual.input(),
                weighting == null || trends.containsKey(weighting) ? weighting : usual.weighting(),
                cellSize.nearest(data.cellSize()),
                density == null ? null : numberDensity.nearest(density),
                redshift.nearest(data.redshift()),
                usual.redshiftSpace(),
                weighting == Weighting.MASS ? massScatter.nearest(data.massScatter()) : data.massScatter(),
                usual.cosmology(),
                usual.linearPower());
    }

    /**
     * A bare volume's conditions, with the weighting and number density that it does not state taken as those whose
     * fingerprint is closest to its own. Empty if none is close.
     */
    public Optional<Conditions> completed(Conditions stated, HaloFingerprint seen, double volume) {
        record Guess(Conditions conditions, double misfit) {}
        Double known = stated.numberDensity();
        Range searched = known == null
                ? new Range(numberDensity.least() / MARGIN, numberDensity.most() * MARGIN)
                : new Range(known, known);
        List<Guess> byWeighting = trends.entrySet().stream()
                .filter(entry -> stated.weighting() == null || stated.weighting() == entry.getKey())
                .map(entry -> IntStream.rangeClosed(0, DENSITIES_TRIED)
                        .mapToObj(i -> stated.ofHalos(entry.getKey(), searched.geometric((double) i / DENSITIES_TRIED)))
                        .map(guess -> new Guess(guess, entry.getValue().misfit(guess, seen, volume)))
                        .min(Comparator.comparingDouble(Guess::misfit))
                        .orElseThrow())
                .sorted(Comparator.comparingDouble(Guess::misfit))
                .toList();
        Guess best = byWeighting.get(0);
        if (!(best.misfit() < MOST_MISFIT)) {
            return Optional.empty();
        }
        if (byWeighting.size() > 1 && byWeighting.get(1).misfit() < best.misfit() + CLEAR_LEAD) {
            throw new BadInputException(
                    "the volume does not state how its halos were weighted, and could be either; say which (--weight)");
        }
        return Optional.of(best.conditions());
    }

    public Trends trendsFor(Conditions data) {
        return Objects.requireNonNull(trends.get(Objects.requireNonNull(data.weighting())));
    }

    @Override
    public String toString() {
        return "by " + trends.keySet().stream().map(Words::of).collect(Collectors.joining(" or ")) + ", cells of "
                + cellSize + " Mpc/h, " + numberDensity + " halos per (Mpc/h)^3, z = " + redshift
                + (massScatter.most() > 0 ? ", mass scatter " + massScatter + " dex" : "");
    }
}
