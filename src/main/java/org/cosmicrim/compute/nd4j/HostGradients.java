package org.cosmicrim.compute.nd4j;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Points;

/** Four-point differences on a periodic grid: f′ = (8·(f₊₁ − f₋₁) − (f₊₂ − f₋₂))/12, for cells of unit size. */
final class HostGradients {

    /** A point's cloud and the differences round it span six cells of each axis, from two below its lower cell. */
    private static final int SPAN = 6;

    private final Team team;
    private final DeferredSimd<Placing> simd;
    private final List<Clouds> cloudsByMember;

    HostGradients(Team team, DeferredSimd<Placing> simd) {
        this.team = team;
        this.simd = simd;
        cloudsByMember =
                Stream.generate(() -> new Clouds(simd)).limit(team.size()).toList();
    }

    /** The offset into a field of each cell along the axis, from cell −2 on and wrapped. */
    private static int[] offsets(Grid grid, int axis) {
        int stride = axis == 0 ? 1 : axis == 1 ? grid.nx() : grid.nx() * grid.ny();
        return IntStream.range(-2, grid.side(axis) + SPAN - 2)
                .map(i -> stride * Math.floorMod(i, grid.side(axis)))
                .toArray();
    }

    private static float difference(float twoBelow, float below, float above, float twoAbove) {
        return (above - below) * (8f / 12) - (twoAbove - twoBelow) * (1f / 12);
    }

    void differentiate(Grid grid, int planes, float[] fields, float[] slopes) {
        int cells = grid.cells();
        for (int a = 0; a < 3; a++) {
            int axis = a;
            int[] along = offsets(grid, axis);
            int from = axis % planes * cells;
            team.each(grid.nz(), (z, member) -> {
                for (int y = 0; y < grid.ny(); y++) {
                    for (int x = 0, cell = (z * grid.ny() + y) * grid.nx(); x < grid.nx(); x++, cell++) {
                        int i = axis == 0 ? x : axis == 1 ? y : z;
                        int line = from + cell - along[i + 2];
                        slopes[axis * cells + cell] = difference(
                                fields[line + along[i]],
                                fields[line + along[i + 1]],
                                fields[line + along[i + 3]],
                                fields[line + along[i + 4]]);
                    }
                }
            });
        }
    }

    void readGradient(Points points, float[] positions, float[] field, float[] gradients) {
        Grid grid = points.grid();
        int count = points.count();
        float scale = 1 / points.cellSize();
        int[] xs = offsets(grid, 0);
        int[] ys = offsets(grid, 1);
        int[] zs = offsets(grid, 2);
        simd.expect(3L * count);
        Tour tour = new Tour(points);
        team.each(
                tour.pieces(),
                (piece, member) -> tour.eachRun(piece, (from, length) -> {
                    Clouds clouds = cloudsByMember.get(member);
                    clouds.fetchAhead(tour, from, field, 0, grid.cells());
                    clouds.x.place(positions, from, length, scale, grid.nx(), 1);
                    clouds.y.place(positions, count + from, length, scale, grid.ny(), 1);
                    clouds.z.place(positions, 2 * count + from, length, scale, grid.nz(), 1);
                    for (int i = 0; i < length; i++) {
                        int x = clouds.x.low[i];
                        int y = clouds.y.low[i];
                        int z = clouds.z.low[i];
                        float fx = clouds.x.share[i];
                        float fy = clouds.y.share[i];
                        float fz = clouds.z.share[i];
                        gradients[from + i] =
                                scale * slope(field, xs, x, fx, ys[y + 2], ys[y + 3], fy, zs[z + 2], zs[z + 3], fz);
                        gradients[count + from + i] =
                                scale * slope(field, ys, y, fy, xs[x + 2], xs[x + 3], fx, zs[z + 2], zs[z + 3], fz);
                        gradients[2 * count + from + i] =
                                scale * slope(field, zs, z, fz, xs[x + 2], xs[x + 3], fx, ys[y + 2], ys[y + 3], fy);
                    }
                }));
    }

    /** Interpolates across the axis, where u and v are the other two, then takes differences along it. */
    private static float slope(
            float[] field, int[] along, int cell, float share, int u0, int u1, float fu, int v0, int v1, float fv) {
        float w11 = fu * fv;
        float w10 = fu - w11;
        float w01 = fv - w11;
        float w00 = 1 - fu - w01;
        int c00 = u0 + v0;
        int c10 = u1 + v0;
        int c01 = u0 + v1;
        int c11 = u1 + v1;
        float f0 = across(field, along[cell], c00, c10, c01, c11, w00, w10, w01, w11);
        float f1 = across(field, along[cell + 1], c00, c10, c01, c11, w00, w10, w01, w11);
        float f2 = across(field, along[cell + 2], c00, c10, c01, c11, w00, w10, w01, w11);
        float f3 = across(field, along[cell + 3], c00, c10, c01, c11, w00, w10, w01, w11);
        float f4 = across(field, along[cell + 4], c00, c10, c01, c11, w00, w10, w01, w11);
        float f5 = across(field, along[cell + 5], c00, c10, c01, c11, w00, w10, w01, w11);
        float lower = difference(f0, f1, f3, f4);
        return lower + share * (difference(f1, f2, f4, f5) - lower);
    }

    private static float across(
            float[] field, int at, int c00, int c10, int c01, int c11, float w00, float w10, float w01, float w11) {
        return (w00 * field[at + c00] + w10 * field[at + c10]) + (w01 * field[at + c01] + w11 * field[at + c11]);
    }
}
