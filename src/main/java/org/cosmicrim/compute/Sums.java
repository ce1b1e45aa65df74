package org.cosmicrim.compute;

import java.util.List;

/** Reductions, and interpolation in one dimension, which is the transpose of binning. */
public final class Sums {
    private Sums() {}

    /** The sum over the rows, for each plane and channel. */
    public static Tensor rows(Tensor values) {
        Shape shape = values.shape();
        Tensor sums = values.workspace().allocate(new Shape(shape.planes(), 1, shape.channels()));
        values.engine().sumRows(values, sums);
        return sums.linearIn(values, List.of(), gradient -> {
            Tensor spread = values.workspace().allocate(shape);
            new Formula(List.of(Stack.planes(gradient.planes())))
                    .run(new Shape(1, shape.rows(), shape.channels()), List.of(spread));
            return spread;
        });
    }

    public static Tensor all(Term term) {
        Tensor values = term.evaluate();
        return rows(values.reshaped(Shape.column(values.shape().size())));
    }

    public static Term mean(Term term) {
        Tensor values = term.evaluate();
        return all(values).times(1.0 / values.shape().size());
    }

    /** Interpolates between the knots, at coordinates from 0 to one less than their count. */
    public static Tensor lookUp(Tensor knots, Tensor coordinates) {
        Tensor values = knots.workspace().allocate(coordinates.shape());
        knots.engine().lookUp(knots, coordinates, values);
        return values.linearIn(
                knots,
                List.of(coordinates),
                g -> bin(g, coordinates, knots.shape().size()));
    }

    /** Shares each value between the two knots nearest its coordinate; whole coordinates give a histogram. */
    public static Tensor bin(Tensor values, Tensor coordinates, int count) {
        values.requireShape(coordinates.shape());
        Tensor knots = values.workspace().allocate(Shape.column(count));
        values.engine().bin(values, coordinates, knots);
        return knots.linearIn(values, List.of(coordinates), g -> lookUp(g, coordinates));
    }
}
