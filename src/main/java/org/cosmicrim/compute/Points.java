package org.cosmicrim.compute;

import java.util.List;

/**
 * Points on a periodic grid, joined to it by cloud-in-cell. {@code positions} has planes x, y and z, in the unit of
 * {@code cellSize}. Grid point i lies at i·cellSize, and positions outside the box wrap.
 */
public record Points(Grid grid, float cellSize, Tensor positions) {
    public Points {
        positions.requireShape(new Shape(3, positions.shape().rows(), 1));
    }

    /** The same place in a periodic box, from 0 up to but not at {@code side}. */
    public static float wrapped(float position, float side) {
        if (position > 0 && position < side) {
            return position;
        }
        float inside = (float) (position - side * Math.floor((double) position / side));
        return inside > 0 && inside < side ? inside : 0;
    }

    public int count() {
        return positions.shape().rows();
    }

    /** One field for each plane of weights. */
    public Tensor paint(Term weightsTerm) {
        Tensor weights = weightsTerm.evaluate();
        int planes = weights.shape().planes();
        weights.requireShape(new Shape(planes, count(), 1));
        Tensor fields = positions.workspace().allocate(new Shape(planes, grid.cells(), 1));
        positions.engine().paint(this, weights, fields);
        List<Tensor> inputs = List.of(positions, weights);
        positions.workspace().onTape(inputs, List.of(fields), inputs, tape -> {
            Tensor gradient = tape.total(fields);
            tape.add(weights, tape.tracks(positions) ? addSlopes(tape, gradient, weights) : read(gradient));
        });
        return fields;
    }

    /** Each field's value at each point. */
    public Tensor read(Tensor fields) {
        int planes = fields.shape().planes();
        fields.requireShape(new Shape(planes, grid.cells(), 1));
        Tensor values = positions.workspace().allocate(new Shape(planes, count(), 1));
        positions.engine().read(this, fields, values);
        List<Tensor> inputs = List.of(positions, fields);
        positions.workspace().onTape(inputs, List.of(values), inputs, tape -> {
            Tensor gradient = tape.total(values);
            tape.addIfTracked(fields, () -> paint(gradient));
            if (tape.tracks(positions)) {
                addSlopes(tape, fields, gradient);
            }
        });
        return values;
    }

    /** The φ with −∇²φ = the painted weights less their mean, lengths being in cells. It takes one field's memory. */
    public Tensor potential(Term weights) {
        return solvedInPlace(paint(weights));
    }

    /** The source must be needed by nothing else. The solution is its own transpose. */
    private Tensor solvedInPlace(Tensor source) {
        source.requireShape(Shape.column(grid.cells()));
        source.engine().solvePoisson(grid, source);
        return source.detached()
                .linearIn(
                        source,
                        List.of(),
                        gradient -> solvedInPlace(gradient.times(1).evaluate()));
    }

    /** The field's gradient by four-point differences, interpolated at each point, as planes x, y and z. */
    public Tensor readGradient(Tensor field) {
        field.requireShape(Shape.column(grid.cells()));
        Tensor gradients = positions.workspace().allocate(positions.shape());
        positions.engine().readGradient(this, field, gradients);
        List<Tensor> inputs = List.of(positions, field);
        positions.workspace().onTape(inputs, List.of(gradients), inputs, tape -> {
            Tensor perCell = tape.total(gradients).times(1.0 / cellSize).evaluate();
            // A central difference is minus its own transpose.
            tape.addIfTracked(
                    field,
                    () -> Term.sum(differences(paint(perCell)).planes())
                            .times(-1)
                            .evaluate());
            if (tape.tracks(positions)) {
                addSlopes(tape, differences(field), perCell);
            }
        });
        return gradients;
    }

    private Tensor differences(Tensor fields) {
        Tensor slopes = positions.workspace().allocate(new Shape(3, grid.cells(), 1));
        positions.engine().differentiate(grid, fields, slopes);
        return slopes;
    }

    /** Gives the positions their share of a gradient, and returns the fields' values, which come with it. */
    private Tensor addSlopes(Tape tape, Tensor fields, Tensor weights) {
        Tensor values = positions.workspace().allocate(weights.shape());
        Tensor slopes = positions.workspace().allocate(positions.shape());
        positions.engine().readWithSlopes(this, fields, weights, values, slopes);
        tape.add(positions, slopes);
        return values;
    }
}
