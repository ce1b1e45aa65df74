package org.cosmicrim.network;

import java.util.ArrayList;
import java.util.List;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;

/**
 * Parameters that depend on what the data are. A small layer turns a few numbers into a code, from which every offset
 * gets a shift and every kernel a gain for each output (FiLM; Perez et al. 2018). That is done once, before the first
 * step, so the steps cost no more for it.
 */
public final class Conditioned implements Parameters {
    private static final int CODE = 16;

    /** Adam moves all of a code's weights at once, so without this they would outpace the parameter that they adjust. */
    private static final double DAMPING = 0.4;

    private final Parameters plain;
    private final Tensor code;
    private final List<Tensor> made = new ArrayList<>();

    /** {@code conditions} is one row of numbers of order 1. */
    public Conditioned(Parameters plain, Tensor conditions) {
        this.plain = plain;
        code = product("code", CODE, Runs.SINGLE, conditions, 1)
                .plus(plain.offset("code.bias", CODE, 0.5))
                .tanh()
                .times(DAMPING)
                .evaluate();
    }

    @Override
    public Tensor kernel(String name, Shape shape, Runs runs, double bound) {
        Tensor kernel = plain.kernel(name, shape, runs, bound);
        return shape.planes() * shape.rows() == 1
                ? remembered(kernel.plus(product(name + ".shift", shape.channels(), runs, code, 0)))
                : remembered(kernel.plus(kernel.times(product(name + ".gain", shape.channels(), runs, code, 0))));
    }

    /** The tensors handed out so far. */
    public List<Tensor> tensors() {
        return List.copyOf(made);
    }

    private Tensor remembered(Term term) {
        Tensor tensor = term.evaluate();
        made.add(tensor);
        return tensor;
    }

    /** A learnt matrix times a row, as a row. */
    private Tensor product(String name, int size, Runs runs, Tensor row, double bound) {
        int length = row.shape().channels();
        Tensor matrix = plain.kernel(name, new Shape(1, size, length), new Runs(runs.outputs(), 1), bound);
        return Sums.rows(matrix.times(row).evaluate().reshaped(new Shape(size, length, 1)))
                .reshaped(new Shape(1, 1, size));
    }
}
