package org.cosmicrim.field;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleToIntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.compute.Points;

/**
 * Finds galaxies that repeat their host halo's mass. Weighting such rows by mass would count a cluster once for each of
 * its galaxies.
 */
public final class HostFinder {
    /** In Mpc/h. It includes the fingers of God of redshift space. */
    private static final double MAX_MEMBER_DISTANCE = 50;

    /** Without identifiers, the probability that a row is linked to an unrelated, unclustered row of equal mass. */
    private static final double FALSE_LINK_PROBABILITY = 0.002;

    /**
     * Without identifiers, links count only if merging them lowers Σm² of the painted points by this factor. This rejects
     * chance links among halos with quantised masses.
     */
    private static final double MIN_SHOT_NOISE_RATIO = 1.25;

    private static final int MIN_LINK_COUNT = 5;
    private static final int ROWS_PER_STRIP = 256;

    /** Identifiers may be hashes, which collide. One that more hosts share is a label of something else. */
    private static final int MAX_HOSTS_PER_IDENTIFIER = 3;

    /** A larger fraction of rows with one mass indicates simulation particles. */
    private static final double MAX_EQUAL_MASS_FRACTION = 0.5;

    /** Satellites are in the heaviest hosts, so about this many of the heaviest rows are tested before all are. */
    private static final int TESTED_ROW_COUNT = 4000;

    private final float[] positions;
    private final float[] masses;
    private final Extent extent;

    /** The rows to group, in ascending order. Everything below works on indices into this array. */
    private final int[] rows;

    /** A union-find forest whose roots are the lowest index of each host. */
    private final int[] parents;

    private int linkCount;

    private HostFinder(float[] positions, float[] masses, Extent extent, int[] rows) {
        this.positions = positions;
        this.masses = masses;
        this.extent = extent;
        this.rows = rows;
        parents = IntStream.range(0, rows.length).toArray();
    }

    /**
     * Returns the hosts, or empty if every row is a halo of its own. Rows share a host if they have equal masses and
     * either equal {@code identifiers} or an improbably small separation.
     *
     * @param identifiers one for each row, or none. They need not identify hosts
     */
    public static Optional<Hosts> findHosts(float[] positions, float[] masses, float[] identifiers, Extent extent) {
        int[] heaviestRows = selectHeaviestRows(masses);
        List<Predicate<HostFinder>> strategies = identifiers.length == 0
                ? List.of(HostFinder::linkByDistance)
                : List.of(finder -> finder.linkByIdentifier(identifiers), HostFinder::linkByDistance);
        for (Predicate<HostFinder> strategy : strategies) {
            if (strategy.test(new HostFinder(positions, masses, extent, heaviestRows))) {
                HostFinder finder = new HostFinder(
                        positions,
                        masses,
                        extent,
                        IntStream.range(0, masses.length).toArray());
                if (strategy.test(finder)) {
                    return Optional.of(Hosts.of(masses.length, finder::findRoot));
                }
            }
        }
        return Optional.empty();
    }

    private static int[] selectHeaviestRows(float[] masses) {
        int stride = Math.max(1, masses.length / TESTED_ROW_COUNT);
        double[] sample = IntStream.range(0, masses.length / stride)
                .mapToDouble(i -> masses[i * stride])
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        double threshold = sample.length == 0 ? 0 : sample[Math.max(0, sample.length - 1 - TESTED_ROW_COUNT / stride)];
        return IntStream.range(0, masses.length)
                .filter(row -> masses[row] >= threshold)
                .toArray();
    }

    /** Returns true if any rows were linked. */
    private boolean linkByIdentifier(float[] identifiers) {
        for (int[] group : groupByValue(identifiers)) {
            List<int[]> hosts = new ArrayList<>();
            int[] remaining = group;
            while (remaining.length > 0 && hosts.size() < MAX_HOSTS_PER_IDENTIFIER) {
                int first = remaining[0];
                IntPredicate isMember = index -> index == first
                        || (masses[rows[index]] == masses[rows[first]]
                                && getDistance(first, index) < MAX_MEMBER_DISTANCE);
                hosts.add(Arrays.stream(remaining).filter(isMember).toArray());
                remaining = Arrays.stream(remaining).filter(isMember.negate()).toArray();
            }
            if (remaining.length == 0) {
                hosts.forEach(members -> Arrays.stream(members).forEach(index -> link(members[0], index)));
            }
        }
        return linkCount > 0;
    }

    /** Runs friends-of-friends among the rows of each mass. Returns true if the links are significant. */
    private boolean linkByDistance() {
        List<int[]> groups = groupByValue(masses);
        if (groups.stream().anyMatch(group -> group.length > MAX_EQUAL_MASS_FRACTION * rows.length)) {
            return false;
        }
        groups.forEach(this::linkNeighbours);
        double[] hostMasses = new double[rows.length];
        double rowSquares = 0;
        for (int index = 0; index < rows.length; index++) {
            double mass = masses[rows[index]];
            hostMasses[findRoot(index)] += mass;
            rowSquares += mass * mass;
        }
        return linkCount >= MIN_LINK_COUNT
                && Arrays.stream(hostMasses).map(mass -> mass * mass).sum() > MIN_SHOT_NOISE_RATIO * rowSquares;
    }

    /** Links within strips of y that overlap by the linking length, which follows the group's number density. */
    private void linkNeighbours(int[] group) {
        double linkingLength = Math.min(
                MAX_MEMBER_DISTANCE,
                Math.cbrt(FALSE_LINK_PROBABILITY * extent.volume() / (group.length - 1) * 3 / (4 * Math.PI)));
        int stripCount =
                (int) Math.max(1, Math.min((double) group.length / ROWS_PER_STRIP, extent.y() / linkingLength));
        List<IntStream.Builder> strips =
                Stream.generate(IntStream::builder).limit(stripCount).toList();
        DoubleToIntFunction findStrip = y -> Math.floorMod((long) Math.floor(y / extent.y() * stripCount), stripCount);
        for (int index : group) {
            float y = positions[masses.length + rows[index]];
            int strip = findStrip.applyAsInt(y);
            int nextStrip = findStrip.applyAsInt(y + linkingLength);
            strips.get(strip).add(index);
            if (nextStrip != strip) {
                strips.get(nextStrip).add(index);
            }
        }
        strips.forEach(strip -> sweepAlongX(strip.build(), linkingLength));
    }

    private void sweepAlongX(IntStream indices, double linkingLength) {
        float side = (float) extent.x();
        long[] byX = sortByValue(indices, index -> Points.wrapped(positions[rows[index]], side));
        for (int i = 0; i < byX.length; i++) {
            for (int j = i + 1; j < i + byX.length; j++) {
                long other = byX[j % byX.length];
                if (getValue(other) + (j < byX.length ? 0 : side) - getValue(byX[i]) > linkingLength) {
                    break;
                }
                if (getDistance((int) byX[i], (int) other) < linkingLength) {
                    link((int) byX[i], (int) other);
                }
            }
        }
    }

    /** Returns the sets of two or more indices whose rows have equal {@code values}. */
    private List<int[]> groupByValue(float[] values) {
        long[] sorted = sortByValue(IntStream.range(0, rows.length), index -> values[rows[index]]);
        List<int[]> groups = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= sorted.length; end++) {
            if (end == sorted.length || getValue(sorted[end]) != getValue(sorted[start])) {
                if (end - start > 1) {
                    groups.add(Arrays.stream(sorted, start, end)
                            .mapToInt(entry -> (int) entry)
                            .toArray());
                }
                start = end;
            }
        }
        return groups;
    }

    /** Each entry has a float's bits in its high half and the index in its low half. Non-negative values ascend. */
    private static long[] sortByValue(IntStream indices, IntToDoubleFunction value) {
        long[] entries = indices.mapToLong(index ->
                        (long) Float.floatToRawIntBits((float) value.applyAsDouble(index)) << Integer.SIZE | index)
                .toArray();
        Arrays.sort(entries);
        return entries;
    }

    private static float getValue(long entry) {
        return Float.intBitsToFloat((int) (entry >> Integer.SIZE));
    }

    private double getDistance(int first, int second) {
        double squares = 0;
        for (int axis = 0; axis < 3; axis++) {
            double side = extent.side(axis);
            double offset =
                    positions[axis * masses.length + rows[first]] - positions[axis * masses.length + rows[second]];
            offset -= side * Math.rint(offset / side);
            squares += offset * offset;
        }
        return Math.sqrt(squares);
    }

    private void link(int first, int second) {
        int firstRoot = findRoot(first);
        int secondRoot = findRoot(second);
        if (firstRoot != secondRoot) {
            parents[Math.max(firstRoot, secondRoot)] = Math.min(firstRoot, secondRoot);
            linkCount++;
        }
    }

    private int findRoot(int index) {
        int root = index;
        while (parents[root] != root) {
            parents[root] = parents[parents[root]];
            root = parents[root];
        }
        return root;
    }
}
