package org.cosmicrim.field;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.jspecify.annotations.Nullable;

/** Halos in a periodic box, with or without masses. Nothing changes the columns once the catalogue is made. */
public final class Catalogue implements Dataset {
    /** Three planes of positions must fit one array. */
    public static final int MOST_HALOS = 500_000_000;

    private final float[] positions;
    private final float @Nullable [] velocities;
    private final float @Nullable [] masses;
    private final Extent extent;
    private final Description description;
    private final ReadReport report;

    /** Takes every x, then every y, then every z, in Mpc/h, and peculiar velocities in km/s likewise. Positions outside the box wrap. */
    public Catalogue(
            float[] positions,
            float @Nullable [] velocities,
            float @Nullable [] masses,
            Extent extent,
            Description description) {
        this(positions, velocities, masses, extent, description, ReadReport.EMPTY);
        BoxFilling.check(positions, extent);
    }

    private Catalogue(
            float[] positions,
            float @Nullable [] velocities,
            float @Nullable [] masses,
            Extent extent,
            Description description,
            ReadReport report) {
        this.report = report;
        this.velocities = velocities;
        this.positions = positions;
        this.masses = masses;
        this.extent = extent;
        this.description = description;
        if (positions.length == 0) {
            throw new BadInputException("the catalogue has no rows; give one with halos");
        }
    }

    /** For points that we placed ourselves, which need no check that they fill the box. */
    public static Catalogue computed(
            float[] positions,
            float @Nullable [] velocities,
            float @Nullable [] masses,
            Extent extent,
            Description description) {
        return new Catalogue(positions, velocities, masses, extent, description, ReadReport.EMPTY);
    }

    public int count() {
        return positions.length / 3;
    }

    public float[] positions() {
        return positions;
    }

    public float @Nullable [] velocities() {
        return velocities;
    }

    /** In Msun/h. */
    public float @Nullable [] masses() {
        return masses;
    }

    public Catalogue described(Description other) {
        return new Catalogue(positions, velocities, masses, extent, other, report);
    }

    public Catalogue withReport(ReadReport other) {
        return new Catalogue(positions, velocities, masses, extent, description, other);
    }

    public ReadReport getReport() {
        return report;
    }

    /** Returns the rows that {@code weighting} applies to: one for each host halo by mass, and all by number. */
    public Catalogue selectRows(Weighting weighting) {
        Hosts hosts = report.hosts();
        if (hosts == null || weighting == Weighting.NUMBER) {
            return this;
        }
        IntToDoubleFunction noPeriod = plane -> Double.POSITIVE_INFINITY;
        return new Catalogue(
                hosts.averageRows(positions, extent::side),
                velocities == null ? null : hosts.averageRows(velocities, noPeriod),
                masses == null ? null : hosts.averageRows(masses, noPeriod),
                extent,
                description,
                report.withoutHosts());
    }

    /** The heaviest halos, in their present order, down to a number density in (h/Mpc)³. */
    public Catalogue heaviest(double density) {
        if (report.hosts() != null) {
            return selectRows(Weighting.MASS).heaviest(density);
        }
        long wanted = Math.round(density * extent.volume());
        if (wanted > 1.02 * count() || wanted < 1) {
            throw new BadInputException(
                    "a number density of " + Numbers.brief(density) + " is " + wanted + " halos and the catalogue has "
                            + count() + "; give a density up to " + Numbers.brief(numberDensity()));
        }
        if (wanted >= count()) {
            return this;
        }
        if (masses == null) {
            throw new BadInputException("the catalogue has no masses to pick the heaviest by; leave out the density");
        }
        float[] all = requireMasses();
        float[] sorted = all.clone();
        Arrays.sort(sorted);
        float least = sorted[(int) (count() - wanted)];
        int[] tied = IntStream.range(0, count()).filter(i -> all[i] == least).toArray();
        int[] above = IntStream.range(0, count()).filter(i -> all[i] > least).toArray();
        // Files are often sorted by place, so those at the cut are taken evenly from among the tied.
        long missing = wanted - above.length;
        IntStream atCut = IntStream.range(0, (int) missing).map(i -> tied[(int) ((long) i * tied.length / missing)]);
        int[] rows = IntStream.concat(Arrays.stream(above), atCut).sorted().toArray();
        return new Catalogue(
                gatherRows(positions, count(), rows),
                velocities == null ? null : gatherRows(velocities, count(), rows),
                gatherRows(all, count(), rows),
                extent,
                description,
                report);
    }

    /** Returns the given {@code rows} of each plane. {@code planes} holds consecutive planes of {@code rowCount} values. */
    public static float[] gatherRows(float[] planes, int rowCount, int[] rows) {
        float[] result = new float[planes.length / rowCount * rows.length];
        int next = 0;
        for (int start = 0; start < planes.length; start += rowCount) {
            for (int row : rows) {
                result[next++] = planes[start + row];
            }
        }
        return result;
    }

    /** Moves each halo by v·(1 + z)/(100·E(z)) along the axis, and wraps it. */
    public Catalogue inRedshiftSpace(Axis axis) {
        if (description.distortion().lineOfSight() != null) {
            throw new BadInputException("the catalogue is in redshift space already; do not distort it again");
        }
        if (velocities == null) {
            throw new BadInputException("the catalogue has no velocities; add columns VX, VY and VZ in km/s");
        }
        double redshift = description.redshiftOrZero();
        double scale = (1 + redshift) / (100 * description.cosmologyOrDefault().expansionRate(1 / (1 + redshift)));
        double side = extent.side(axis.index());
        float[] moved = positions.clone();
        for (int i = axis.index() * count(); i < (axis.index() + 1) * count(); i++) {
            if (!Float.isFinite(velocities[i])) {
                throw new BadInputException(
                        "row " + (i % count() + 1) + " has velocity " + velocities[i] + "; remove that row");
            }
            double position = moved[i] + scale * velocities[i];
            moved[i] = (float) (position - side * Math.floor(position / side));
        }
        Distortion distortion = new Distortion(axis, description.distortion().massScatter());
        return new Catalogue(moved, velocities, masses, extent, description.distorted(distortion), report);
    }

    public Extent extent() {
        return extent;
    }

    @Override
    public Description description() {
        return description;
    }

    /** In (h/Mpc)³. */
    public double numberDensity() {
        return count() / extent.volume();
    }

    /** By mass where there are masses. */
    public Weighting defaultWeighting() {
        return masses == null ? Weighting.NUMBER : Weighting.MASS;
    }

    /** Each halo's weight, scaled to a mean of 1. */
    public float[] weights(Weighting weighting) {
        float[] weights = unscaledWeights(weighting).clone();
        double scale = weightScale(weighting);
        for (int i = 0; i < weights.length; i++) {
            weights[i] = (float) (weights[i] * scale);
        }
        return weights;
    }

    /** The masses themselves, or ones. */
    float[] unscaledWeights(Weighting weighting) {
        if (weighting == Weighting.NUMBER) {
            float[] ones = new float[count()];
            Arrays.fill(ones, 1);
            return ones;
        }
        if (masses == null) {
            throw new BadInputException(
                    "the catalogue has no MASS column; name one (--columns mass=NAME), or weight by number");
        }
        return masses;
    }

    /** Returns the masses without a copy. Throws unless they can serve as weights. */
    public float[] requireMasses() {
        float[] values = unscaledWeights(Weighting.MASS);
        totalOf(values);
        return values;
    }

    double weightScale(Weighting weighting) {
        return weighting == Weighting.NUMBER ? 1 : count() / totalOf(unscaledWeights(weighting));
    }

    /** Refuses masses that could not serve as weights, or be ranked. */
    private double totalOf(float[] masses) {
        if (report.massError() != null) {
            throw new BadInputException(report.massError());
        }
        double total = 0;
        for (int i = 0; i < masses.length; i++) {
            if (!(masses[i] >= 0 && masses[i] <= Float.MAX_VALUE)) {
                throw new BadInputException(
                        "row " + (i + 1) + " has mass " + masses[i] + "; remove that row, or weight by number");
            }
            total += masses[i];
        }
        if (total == 0) {
            throw new BadInputException("every mass is zero; give masses, or weight by number");
        }
        return total;
    }
}
