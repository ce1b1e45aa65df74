package org.cosmicrim.field;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Multipliers;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.compute.Workspace;

/**
 * Transforms and functions of k for one box. Spectra are scaled so that their sum of squares is the field's; a mode's
 * power P(k) is then cellSize³·|value|²/twins.
 */
public final class Fourier {
    private final Workspace workspace;
    private final Box box;
    private final Multipliers identity;

    public Fourier(Workspace workspace, Box box) {
        this.workspace = workspace;
        this.box = box;
        identity = new WaveTables(workspace, box).of(List.of(Separable.ONE));
    }

    public Workspace workspace() {
        return workspace;
    }

    public Box box() {
        return box;
    }

    public Tensor spectrum(Term field) {
        return identity.toSpectrum(field);
    }

    public Tensor spectrum(Volume field) {
        return workspace.scoped(() -> spectrum(workspace.column(field.values())));
    }

    public Tensor field(Term spectrum) {
        return identity.toFields(spectrum);
    }

    public WaveTables tables() {
        return new WaveTables(workspace, box);
    }

    /** A transform with one real multiplier. */
    public Multipliers filter(ToDoubleFunction<Mode> multiplier) {
        Grid grid = box.grid();
        float[] table = new float[grid.modes()];
        double[] scaleByTwins = {0, Math.sqrt(1.0 / grid.cells()), Math.sqrt(2.0 / grid.cells())};
        for (Mode mode = new Mode(box); mode.next(); ) {
            table[mode.number()] = (float) (scaleByTwins[mode.twins()] * multiplier.applyAsDouble(mode));
        }
        return new Multipliers(grid, workspace.column(table), false);
    }

    /** A function of k in the shape of a spectrum, for use in formulas. */
    public Tensor table(ToDoubleFunction<Mode> function) {
        float[] table = new float[2 * box.grid().modes()];
        for (Mode mode = new Mode(box); mode.next(); ) {
            table[2 * mode.number()] = (float) function.applyAsDouble(mode);
            table[2 * mode.number() + 1] = table[2 * mode.number()];
        }
        return workspace.upload(new Shape(1, box.grid().modes(), 2), table);
    }
}
