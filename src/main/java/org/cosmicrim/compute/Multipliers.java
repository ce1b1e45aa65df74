package org.cosmicrim.compute;

import java.util.List;

/**
 * Fourier multipliers, one a plane of the table, each real or, if {@code imaginary}, i times the table. A table holds
 * a value for each mode, and includes the factor √(twins/N) that makes the transform preserve sums of squares; twins
 * is 2 for a stored mode that also stands for its conjugate, otherwise 1. So the two transforms here are each other's
 * transpose, and a sum over a spectrum needs no weights.
 */
public record Multipliers(Grid grid, Tensor table, boolean imaginary) {
    /** One field for each multiplier. */
    public Tensor toFields(Term spectrumTerm) {
        Tensor spectrum = spectrumTerm.evaluate();
        spectrum.requireShape(spectrumShape());
        Tensor fields = table.workspace().allocate(fieldsShape());
        table.engine().synthesise(this, spectrum, fields);
        return fields.linearIn(spectrum, List.of(table), this::toSpectrum);
    }

    /** One spectrum from as many fields as there are multipliers. */
    public Tensor toSpectrum(Term fieldsTerm) {
        Tensor fields = fieldsTerm.evaluate();
        fields.requireShape(fieldsShape());
        Tensor spectrum = table.workspace().allocate(spectrumShape());
        table.engine().analyse(this, fields, spectrum);
        return spectrum.linearIn(fields, List.of(table), this::toFields);
    }

    /** For real multipliers. */
    public Multipliers timesI() {
        return new Multipliers(grid, table, true);
    }

    public int count() {
        return table.shape().planes();
    }

    private Shape spectrumShape() {
        return new Shape(1, grid.modes(), 2);
    }

    private Shape fieldsShape() {
        return new Shape(count(), grid.cells(), 1);
    }
}
