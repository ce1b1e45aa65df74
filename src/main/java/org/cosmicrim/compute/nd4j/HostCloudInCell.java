package org.cosmicrim.compute.nd4j;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Points;

/** Painting and read-out. */
final class HostCloudInCell {
    /** Every painting thread looks at every point's z, so more slabs than this gain nothing. */
    private static final int MOST_SLABS = 16;

    private interface PlacedRun {
        void visit(Clouds clouds, int first, int count);
    }

    private final Team team;
    private final DeferredSimd<Placing> simd;
    private final List<Clouds> cloudsByMember;

    HostCloudInCell(Team team, DeferredSimd<Placing> simd) {
        this.team = team;
        this.simd = simd;
        cloudsByMember =
                Stream.generate(() -> new Clouds(simd)).limit(team.size()).toList();
    }

    /** Each thread owns a slab of z, and makes the whole tour, so each cell's sum has one fixed order. */
    void paint(Points points, int planes, float[] positions, float[] weights, float[] fields) {
        Grid grid = points.grid();
        int slabs = Math.min(Math.min(team.size(), MOST_SLABS), grid.nz());
        simd.expect(3L * planes * points.count());
        Tour tour = new Tour(points);
        team.each(slabs, (slab, member) -> {
            int from = slab * grid.nz() / slabs * grid.nx() * grid.ny();
            int to = (slab + 1) * grid.nz() / slabs * grid.nx() * grid.ny();
            Clouds clouds = cloudsByMember.get(member);
            for (int p = 0; p < planes; p++) { // one at a time, for the cache's sake
                int plane = p * grid.cells();
                int start = p * points.count();
                Arrays.fill(fields, plane + from, plane + to, 0);
                Tour.Run run = (first, count) -> {
                    clouds.placeZ(points, positions, first, count);
                    int sheets = clouds.sheetsWithin(count, from, to);
                    if (sheets == 0) {
                        return;
                    }
                    clouds.placeXy(points, positions, first, count);
                    clouds.fetchAhead(tour, first, fields, plane, grid.cells());
                    if (sheets == 2 * count) {
                        paintAll(clouds, count, weights, start + first, fields, plane);
                    } else {
                        paintChosen(
                                clouds,
                                clouds.choose(count, from, to),
                                weights,
                                start + first,
                                fields,
                                plane,
                                from,
                                to);
                    }
                };
                for (int piece = 0; piece < tour.pieces(); piece++) {
                    tour.eachRun(piece, run);
                }
            }
        });
    }

    private static void paintAll(Clouds c, int count, float[] weights, int start, float[] fields, int plane) {
        for (int i = 0; i < count; i++) {
            float upper = weights[start + i] * c.z.share[i];
            paintSheet(c, i, fields, plane + c.z.low[i], weights[start + i] - upper);
            paintSheet(c, i, fields, plane + c.z.high[i], upper);
        }
    }

    private static void paintChosen(
            Clouds c, int count, float[] weights, int start, float[] fields, int plane, int from, int to) {
        for (int n = 0; n < count; n++) {
            int i = c.chosen[n];
            float upper = weights[start + i] * c.z.share[i];
            if (c.z.low[i] >= from && c.z.low[i] < to) {
                paintSheet(c, i, fields, plane + c.z.low[i], weights[start + i] - upper);
            }
            if (c.z.high[i] >= from && c.z.high[i] < to) {
                paintSheet(c, i, fields, plane + c.z.high[i], upper);
            }
        }
    }

    private static void paintSheet(Clouds c, int i, float[] fields, int sheet, float weight) {
        int near = sheet + c.y.low[i];
        int far = sheet + c.y.high[i];
        int left = c.x.low[i];
        int right = c.x.high[i];
        float share = c.x.share[i];
        float upper = weight * c.y.share[i];
        float lower = weight - upper;
        fields[near + left] += lower - lower * share;
        fields[near + right] += lower * share;
        fields[far + left] += upper - upper * share;
        fields[far + right] += upper * share;
    }

    void read(Points points, int planes, float[] positions, float[] fields, float[] values) {
        int cells = points.grid().cells();
        Tour tour = new Tour(points);
        for (int p = 0; p < planes; p++) {
            int plane = p;
            eachRun(points, tour, positions, (clouds, first, count) -> {
                clouds.fetchAhead(tour, first, fields, plane * cells, cells);
                readRun(clouds, count, fields, plane * cells, values, plane * points.count() + first);
            });
        }
    }

    private static void readRun(Clouds c, int count, float[] fields, int plane, float[] values, int start) {
        for (int i = 0; i < count; i++) {
            values[start + i] = mix(
                    readSheet(c, i, fields, plane + c.z.low[i]),
                    readSheet(c, i, fields, plane + c.z.high[i]),
                    c.z.share[i]);
        }
    }

    private static float readSheet(Clouds c, int i, float[] fields, int sheet) {
        int near = sheet + c.y.low[i];
        int far = sheet + c.y.high[i];
        float lower = mix(fields[near + c.x.low[i]], fields[near + c.x.high[i]], c.x.share[i]);
        return mix(lower, mix(fields[far + c.x.low[i]], fields[far + c.x.high[i]], c.x.share[i]), c.y.share[i]);
    }

    void readWithSlopes(
            Points points,
            int planes,
            float[] positions,
            float[] fields,
            float[] weights,
            float[] values,
            float[] slopes) {
        int total = points.count();
        int cells = points.grid().cells();
        float scale = 1 / points.cellSize();
        eachRun(points, new Tour(points), positions, (c, first, count) -> {
            for (int axis = 0; axis < 3; axis++) {
                Arrays.fill(slopes, axis * total + first, axis * total + first + count, 0);
            }
            for (int p = 0; p < planes; p++) {
                int plane = p * cells;
                int start = p * total + first;
                for (int i = 0; i < count; i++) {
                    // Four rows along x, named by their z and y; each has a value at the point and a rise.
                    int row00 = plane + c.z.low[i] + c.y.low[i];
                    int row01 = plane + c.z.low[i] + c.y.high[i];
                    int row10 = plane + c.z.high[i] + c.y.low[i];
                    int row11 = plane + c.z.high[i] + c.y.high[i];
                    int left = c.x.low[i];
                    int right = c.x.high[i];
                    float fx = c.x.share[i];
                    float fy = c.y.share[i];
                    float fz = c.z.share[i];
                    float rise00 = fields[row00 + right] - fields[row00 + left];
                    float rise01 = fields[row01 + right] - fields[row01 + left];
                    float rise10 = fields[row10 + right] - fields[row10 + left];
                    float rise11 = fields[row11 + right] - fields[row11 + left];
                    float at00 = fields[row00 + left] + fx * rise00;
                    float at01 = fields[row01 + left] + fx * rise01;
                    float at10 = fields[row10 + left] + fx * rise10;
                    float at11 = fields[row11 + left] + fx * rise11;
                    float lower = mix(at00, at01, fy);
                    float upper = mix(at10, at11, fy);
                    float weight = weights[start + i] * scale;
                    values[start + i] = mix(lower, upper, fz);
                    slopes[first + i] += weight * mix(mix(rise00, rise01, fy), mix(rise10, rise11, fy), fz);
                    slopes[total + first + i] += weight * mix(at01 - at00, at11 - at10, fz);
                    slopes[2 * total + first + i] += weight * (upper - lower);
                }
            }
        });
    }

    private void eachRun(Points points, Tour tour, float[] positions, PlacedRun run) {
        simd.expect(3L * points.count());
        team.each(
                tour.pieces(),
                (piece, member) -> tour.eachRun(piece, (first, count) -> {
                    Clouds clouds = cloudsByMember.get(member);
                    clouds.placeZ(points, positions, first, count);
                    clouds.placeXy(points, positions, first, count);
                    run.visit(clouds, first, count);
                }));
    }

    private static float mix(float low, float high, float share) {
        return low + share * (high - low);
    }
}
