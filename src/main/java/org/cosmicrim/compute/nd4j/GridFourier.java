package org.cosmicrim.compute.nd4j;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.cosmicrim.compute.Grid;

/**
 * One grid's real 3D FFTs: 1D transforms along z, and a 2D transform of each sheet in kz together with its mirror at
 * −kz. Multipliers are applied while those two are in the cache.
 */
final class GridFourier implements AutoCloseable {
    /** So many rows of a sheet from y on, whose mirrors lie in a run too. So row 0, its own mirror, is by itself. */
    private record Band(int y, int rows) {}

    private static final class Desk {
        final ComplexStages stages;

        /** A transformed sheet and its mirror. */
        final float[] pair;

        Desk(ComplexStages stages, ComplexStages.Size size) {
            this.stages = stages;
            pair = new float[2 * size.transformedFloats()];
        }
    }

    /** Transformed sheets, one after another from {@code start} on. */
    private static final class Sheets {
        final float[] values;
        final int start;

        Sheets(float[] values, int start) {
            this.values = values;
            this.start = start;
        }
    }

    private final Team team;
    private final Grid grid;
    private final Packing packing;
    private final ComplexStages.Size size;
    private final List<Desk> desks;
    private final List<Band> bands = new ArrayList<>(List.of(new Band(0, 1)));
    private final HostBuffer scratch;

    GridFourier(
            Team team, Grid grid, Function<ComplexStages.Size, ComplexStages> library, DeferredSimd<Butterflies> simd) {
        this.team = team;
        this.grid = grid;
        packing = new Packing(grid, simd);
        size = new ComplexStages.Size(packing.width, grid.ny(), grid.nz(), packing.pitch);
        for (int y = 1; y < grid.ny(); y += packing.band) {
            bands.add(new Band(y, Math.min(packing.band, grid.ny() - y)));
        }
        desks = Stream.generate(() -> new Desk(library.apply(size), size))
                .limit(team.size())
                .toList();
        scratch = new HostBuffer(Math.multiplyExact(size.sheetFloats(), grid.nz()));
    }

    void synthesise(int planes, boolean imaginary, float[] table, float[] spectrum, float[] fields) {
        for (int plane = 0; plane < planes; plane++) {
            Packing.Factors factors = new Packing.Factors(table, plane * grid.modes(), imaginary);
            Sheets sheets = inPlace(fields, plane);
            eachPair((z, desk) -> {
                for (Band band : bands) {
                    packing.pack(band.rows(), spectrum, inSpectrum(band.y(), z), factors, desk.pair, inPair(band.y()));
                }
                invertPair(z, desk, sheets);
            });
            invertColumns(sheets, fields, plane);
        }
    }

    void analyse(int planes, boolean imaginary, float[] table, float[] fields, float[] spectrum) {
        int sheet = 2 * grid.modesX() * grid.ny();
        for (int plane = 0; plane < planes; plane++) {
            Packing.Factors factors = new Packing.Factors(table, plane * grid.modes(), imaginary);
            Sheets sheets = new Sheets(scratch.values(), 0);
            boolean first = plane == 0;
            transformColumns(fields, plane, sheets);
            eachPair((z, desk) -> {
                transformPair(z, desk, sheets);
                int mirror = mirrored(z, grid.nz());
                if (first) {
                    Arrays.fill(spectrum, z * sheet, (z + 1) * sheet, 0);
                    Arrays.fill(spectrum, mirror * sheet, (mirror + 1) * sheet, 0);
                }
                float weight = mirror == z ? 0.5f : 1; // such a sheet is met twice
                for (Band band : bands) {
                    packing.unpack(
                            band.rows(),
                            desk.pair,
                            inPair(band.y()),
                            factors,
                            weight,
                            spectrum,
                            inSpectrum(band.y(), z));
                }
            });
        }
    }

    void solvePoisson(float[] field) {
        Sheets sheets = inPlace(field, 0);
        transformColumns(field, 0, sheets);
        int modes = grid.modesX();
        Packing.Rows rows = new Packing.Rows(0, modes);
        float[] alongSquared = new float[2 * modes];
        float[] scale = new float[2 * modes];
        for (int i = 0; i < 2 * modes; i++) {
            alongSquared[i] = kSquared(i % modes, grid.nx());
            scale[i] = (mirrored(i % modes, grid.nx()) == i % modes ? 1f : 2f) / grid.cells();
        }
        Packing.Factors scaling = new Packing.Factors(scale, 0, false);
        eachPair((z, desk) -> {
            float[] inverse = new float[2 * modes];
            float[] spectrum = new float[4 * modes];
            Packing.Factors dividing = new Packing.Factors(inverse, 0, false);
            transformPair(z, desk, sheets);
            for (int y = 0; y < grid.ny(); y++) {
                invert(alongSquared, kSquared(y, grid.ny()) + kSquared(z, grid.nz()), inverse);
                if (y == 0 && z == 0) {
                    inverse[0] = 0;
                    inverse[modes] = 0;
                }
                Arrays.fill(spectrum, 0);
                packing.unpack(1, desk.pair, inPair(y), dividing, 1, spectrum, rows);
                packing.pack(1, spectrum, rows, scaling, desk.pair, inPair(y));
            }
            invertPair(z, desk, sheets);
        });
        invertColumns(sheets, field, 0);
    }

    /** In radians a cell, squared. */
    private static float kSquared(int index, int side) {
        double k = 2 * Math.PI * Math.min(index, side - index) / side;
        return (float) (k * k);
    }

    private static void invert(float[] alongSquared, float acrossSquared, float[] inverse) {
        for (int i = 0; i < inverse.length; i++) {
            inverse[i] = 1 / (alongSquared[i] + acrossSquared);
        }
    }

    /** Paired cells take the same room transformed. */
    private Sheets inPlace(float[] fields, int plane) {
        return packing.paired ? new Sheets(fields, plane * grid.cells()) : new Sheets(scratch.values(), 0);
    }

    private void transformColumns(float[] fields, int plane, Sheets sheets) {
        if (packing.paired) {
            alongZ(true, new Sheets(fields, plane * grid.cells()), sheets);
        } else {
            Arrays.fill(sheets.values, 0);
            Loops.copyRows(fields, plane * grid.cells(), 1, sheets.values, 0, 2, grid.cells(), 1);
            alongZ(true, sheets, sheets);
        }
    }

    private void invertColumns(Sheets sheets, float[] fields, int plane) {
        alongZ(false, sheets, sheets);
        if (!packing.paired) {
            Loops.copyRows(sheets.values, 0, 2, fields, plane * grid.cells(), 1, grid.cells(), 1);
        }
    }

    private void alongZ(boolean forward, Sheets from, Sheets to) {
        int columns = size.width() * size.height();
        int run = size.run();
        team.each(
                Team.pieces(columns, run),
                (piece, member) -> desks.get(member)
                        .stages
                        .transformColumns(
                                forward,
                                Math.min(run, columns - piece * run),
                                from.values,
                                from.start + 2 * piece * run,
                                to.values,
                                to.start + 2 * piece * run));
    }

    private void eachPair(BiConsumer<Integer, Desk> work) {
        team.each(grid.nz() / 2 + 1, (z, member) -> work.accept(z, desks.get(member)));
    }

    private void transformPair(int z, Desk desk, Sheets sheets) {
        desk.stages.transformSheet(true, sheets.values, start(sheets, z), desk.pair, 0);
        desk.stages.transformSheet(
                true, sheets.values, start(sheets, mirrored(z, grid.nz())), desk.pair, desk.pair.length / 2);
    }

    private void invertPair(int z, Desk desk, Sheets sheets) {
        desk.stages.transformSheet(false, desk.pair, 0, sheets.values, start(sheets, z));
        desk.stages.transformSheet(
                false, desk.pair, desk.pair.length / 2, sheets.values, start(sheets, mirrored(z, grid.nz())));
    }

    private int start(Sheets sheets, int z) {
        return sheets.start + z * size.sheetFloats();
    }

    private Packing.Rows inPair(int y) {
        return new Packing.Rows(y * size.pitch(), (grid.ny() + mirrored(y, grid.ny())) * size.pitch());
    }

    private Packing.Rows inSpectrum(int y, int z) {
        return new Packing.Rows(
                (z * grid.ny() + y) * grid.modesX(),
                (mirrored(z, grid.nz()) * grid.ny() + mirrored(y, grid.ny())) * grid.modesX());
    }

    private static int mirrored(int index, int side) {
        return index == 0 ? 0 : side - index;
    }

    @Override
    public void close() {
        desks.forEach(desk -> desk.stages.close());
    }
}
