package org.cosmicrim.field;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Multipliers;
import org.cosmicrim.compute.Pointwise;
import org.cosmicrim.compute.Products;
import org.cosmicrim.compute.Stack;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.compute.Workspace;

/**
 * Multipliers that the engine tabulates. For a large box that is a hundred times as fast as a walk over the modes on
 * the host, which {@link Fourier#filter} makes for any other function.
 */
public record WaveTables(Workspace workspace, Box box) {
    /** In ln k, where a power spectrum is so smooth that interpolating between this many is good to about 1e-6. */
    private static final int KNOTS = 8192;

    /** Real multipliers. */
    public Multipliers of(List<Separable> functions) {
        return new Multipliers(box.grid(), scaled(functions), false);
    }

    /** Each function over k², and 0 where a mode is not {@link Mode#isInside inside}. */
    public Multipliers overKSquared(boolean imaginary, List<Separable> numerators) {
        return new Multipliers(
                box.grid(),
                workspace.scoped(() -> {
                    Tensor table =
                            scaled(numerators.stream().map(this::belowNyquist).toList());
                    Term squared = kSquared();
                    Term factor = squared.isPositive().over(squared.atLeast(Math.pow(lowest(), 2)));
                    Pointwise.overwrite(
                            table,
                            Stack.planes(
                                    table.planes().stream().map(factor::times).toList()));
                    return table;
                }),
                imaginary);
    }

    /** From an overdensity to the displacement that makes it in linear theory, i·k/k². */
    public Multipliers displacement() {
        return overKSquared(
                true, IntStream.range(0, 3).mapToObj(Separable::component).toList());
    }

    /** A smooth function of |k|, and 0 where a mode is not inside. */
    public Multipliers isotropic(DoubleUnaryOperator function) {
        double highest = Math.sqrt(IntStream.range(0, 3)
                .mapToDouble(axis ->
                        Math.pow(Mode.wavenumber(box, axis, (box.grid().side(axis) - 1) / 2), 2))
                .sum());
        double spacing = Math.log(highest / lowest()) / (KNOTS - 1);
        float[] knots = new float[KNOTS];
        for (int i = 0; i < KNOTS; i++) {
            knots[i] = (float) function.applyAsDouble(lowest() * Math.exp(i * spacing));
        }
        return new Multipliers(
                box.grid(),
                workspace.scoped(() -> {
                    Tensor squared = kSquared().evaluate();
                    Term coordinates = squared.times(Math.pow(lowest(), -2))
                            .atLeast(1)
                            .log()
                            .times(0.5 / spacing);
                    return Sums.lookUp(workspace.column(knots), coordinates.evaluate())
                            .times(squared.isPositive())
                            .times(scaled(List.of(belowNyquist(Separable.ONE))))
                            .evaluate();
                }),
                false);
    }

    private double lowest() {
        return IntStream.range(0, 3)
                .mapToDouble(axis -> Mode.wavenumber(box, axis, 1))
                .min()
                .orElseThrow();
    }

    private Separable belowNyquist(Separable function) {
        return function.times((axis, k) -> Math.abs(k) < box.nyquist() * (1 - 1e-9) ? 1 : 0);
    }

    private Term kSquared() {
        List<Products.Factor> squares = IntStream.range(0, 3)
                .mapToObj(Separable::component)
                .map(k -> byIndex(k.times(k)))
                .toList();
        return Term.sum(Products.of(workspace, modes(), squares).planes());
    }

    /** With the factor that {@link Multipliers} asks for. */
    private Tensor scaled(List<Separable> functions) {
        Grid grid = box.grid();
        return Products.of(
                workspace,
                modes(),
                functions.stream()
                        .map(this::byIndex)
                        .<Products.Factor>map(factor -> (axis, index) -> factor.at(axis, index)
                                * (axis == 0 ? Math.sqrt((double) Mode.twins(grid, index) / grid.cells()) : 1))
                        .toList());
    }

    private Products.Factor byIndex(Separable function) {
        return (axis, index) -> function.along(axis, Mode.wavenumber(box, axis, index));
    }

    private Grid modes() {
        return new Grid(box.grid().modesX(), box.grid().ny(), box.grid().nz());
    }
}
