package org.cosmicrim.reconstruction;

import com.google.gson.annotations.SerializedName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.cosmicrim.Numbers;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.spectra.Bands;
import org.cosmicrim.spectra.Shell;

/**
 * How strongly a model's training data cluster: their power in three bands of k, and its scatter from box to box in
 * boxes of the given volume. A bare volume says nothing of its halos, but its power does: another weighting, number
 * density or redshift shifts it, and redshift space makes it differ between the axes.
 */
public record Clustering(
        @SerializedName("power") List<Double> power,
        @SerializedName("logScatter") List<Double> logScatter,
        @SerializedName("boxVolume") double boxVolume) {
    /** In units of Nyquist. */
    private static final List<Double> EDGES = List.of(0.04, 0.2, 0.5, 1.0);

    static final int RADIAL = 3;

    /** Each radial band is cut into a cone about each axis, and the rest. */
    private static final int DIRECTIONS = 4;

    private static final double CONE_COSINE = 0.8;
    private static final double LEAST_SCATTER = 0.02;

    /** In the log of the power, for 64³ cells. The reference boxes give 0 ± 0.035 in real space and 0.3 in redshift space. */
    private static final double MOST_ANISOTROPY = 0.18;

    public Clustering {
        power = List.copyOf(power);
        logScatter = List.copyOf(logScatter);
        if (power.size() != RADIAL || logScatter.size() != RADIAL) {
            throw new IllegalArgumentException("clustering needs " + RADIAL + " bands");
        }
    }

    /** The bands in which data are measured for {@link #of} and {@link #mismatch}. */
    public static Bands bands(Fourier fourier) {
        double nyquist = fourier.box().nyquist();
        return new Bands(fourier, RADIAL * DIRECTIONS, mode -> {
            int radial = -1;
            while (radial < RADIAL && mode.k() >= EDGES.get(radial + 1) * nyquist) {
                radial++;
            }
            int direction = 0;
            while (direction < 3 && Math.abs(mode.k(direction)) <= CONE_COSINE * mode.k()) {
                direction++;
            }
            return radial * DIRECTIONS + direction;
        });
    }

    public static Clustering of(List<List<Shell>> boxes, Box box) {
        List<Double> means = new ArrayList<>();
        List<Double> scatters = new ArrayList<>();
        for (int radial = 0; radial < RADIAL; radial++) {
            int band = radial;
            double[] logs = boxes.stream()
                    .mapToDouble(b -> Math.log(isotropic(b, band)))
                    .toArray();
            double mean = Arrays.stream(logs).average().orElseThrow();
            double squares =
                    Arrays.stream(logs).map(log -> (log - mean) * (log - mean)).sum();
            means.add(Math.exp(mean));
            scatters.add(Math.sqrt(squares / Math.max(logs.length - 1, 1)));
        }
        return new Clustering(means, scatters, box.volume());
    }

    /** How the measured bands differ from the training data by more than chance, if they do. */
    public Optional<String> mismatch(List<Shell> measured, Box box) {
        double smallness = Math.sqrt(Math.max(1, boxVolume / box.volume()));
        for (int band = RADIAL - 1; band >= 0; band--) {
            double ratio = isotropic(measured, band) / power.get(band);
            double allowed = 0.04 + 4 * smallness * Math.max(logScatter.get(band), LEAST_SCATTER);
            if (Math.abs(Math.log(ratio)) >= allowed) { // never so for a band that has no modes
                return Optional.of(
                        "its power at k = " + Numbers.brief(EDGES.get(band) * box.nyquist()) + " to "
                                + Numbers.brief(EDGES.get(band + 1) * box.nyquist()) + " h/Mpc is "
                                + Numbers.brief(ratio)
                                + " times that of the training data, so its weighting, number density, redshift or kind of field differs");
            }
        }
        return Optional.empty();
    }

    /** The axis along which the power is stronger than across it, as in redshift space. The lowest band has too few modes to tell. */
    public static Optional<Axis> lineOfSight(List<Shell> measured, Box box) {
        double smallness = Math.sqrt(Math.max(1, 64.0 * 64 * 64 / box.grid().cells()));
        for (int axis = 0; axis < 3; axis++) {
            double excess = 0;
            for (int band = 1; band < RADIAL; band++) {
                List<Shell> cones = measured.subList(band * DIRECTIONS, (band + 1) * DIRECTIONS);
                double across = (cones.get((axis + 1) % 3).power()
                                + cones.get((axis + 2) % 3).power())
                        / 2;
                excess += Math.log(cones.get(axis).power() / across) / (RADIAL - 1);
            }
            if (excess > MOST_ANISOTROPY * smallness) {
                return Optional.of(Axis.of(axis));
            }
        }
        return Optional.empty();
    }

    static double isotropic(List<Shell> measured, int band) {
        List<Shell> parts = measured.subList(band * DIRECTIONS, (band + 1) * DIRECTIONS);
        return parts.stream().mapToDouble(part -> part.power() * part.modes()).sum()
                / parts.stream().mapToLong(Shell::modes).sum();
    }
}
