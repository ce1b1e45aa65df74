package org.cosmicrim.network;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.cosmicrim.compute.Convolutions;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Pointwise;
import org.cosmicrim.compute.Scope;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Stack;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;

/**
 * The paper's cell: a full-resolution and a half-resolution ConvLSTM side by side, merged by a last convolution. With
 * 16 channels it has 556,177 weights.
 */
public final class PaperCell implements Cell {
    public static final int INPUTS = 2;

    private static final int SIDE = 5;

    /** How far a step sees: two cells for each layer on the way through the coarse grid, and four on it. */
    static final int REACH = 10;

    private final Layer fineIn;
    private final StridedLayer coarseIn;
    private final Layer fine;
    private final Layer coarse;
    private final StridedLayer up;
    private final Layer out;

    public PaperCell(Parameters from, int width) {
        Parameters.Runs gates = new Parameters.Runs(2, 4);
        fineIn = Layer.of(from, "fine_in", SIDE, INPUTS, width);
        coarseIn = new StridedLayer(from, "coarse_in", INPUTS, width, false);
        fine = Layer.of(from, "fine", SIDE, 2 * width, 4 * width, gates);
        coarse = Layer.of(from, "coarse", SIDE, 2 * width, 4 * width, gates);
        up = new StridedLayer(from, "up", width, width, true);
        out = Layer.silent(from, "out", new Shape(SIDE * SIDE * SIDE, 2 * width, 1), new Parameters.Runs(2, 1));
    }

    /** {@code inputs} are the estimate and Adam's step. The state is h and c at full resolution, then at half. */
    @Override
    public Output step(Grid grid, int number, Supplier<List<Term>> inputs, List<Tensor> state, Sweep sweep) {
        List<Tensor> given = new ArrayList<>(state);
        given.add(
                0,
                out.kernel()
                        .workspace()
                        .scoped(() -> Stack.channels(inputs.get()).evaluate()));
        List<Tensor> results = sweep.run(grid, REACH, given, this::layers);
        return new Output(out.withBias(results.get(0), 1), results.subList(1, results.size()));
    }

    /** From the stacked inputs and any state, to the output without its bias and the next state. */
    private List<Tensor> layers(Grid grid, List<Tensor> given) {
        Tensor stacked = given.get(0);
        List<Term> before = given.size() == 1 ? Collections.nCopies(4, Term.of(0)) : List.copyOf(given.subList(1, 5));
        List<Tensor> next = new ArrayList<>(lstm(fine, grid, fineIn.apply(grid, stacked), before.subList(0, 2)));
        next.addAll(lstm(coarse, grid.halved(), coarseIn.folded().down(grid, stacked), before.subList(2, 4)));
        Stack merged = Stack.channels(List.of(next.get(0), up.folded().up(grid, next.get(2))));
        next.add(0, Convolutions.convolve(grid, merged.evaluate(), out.kernel()));
        return next;
    }

    /** Takes and returns h and c. The gates are input, forget, candidate and output. */
    private static List<Tensor> lstm(Layer layer, Grid grid, Term input, List<Term> state) {
        try (Scope scope = layer.kernel().workspace().scope()) {
            List<Term> gate = layer.applyInChunks(
                    grid, Stack.channels(List.of(input.tanh(), state.get(0))).evaluate(), 4);
            Term kept = gate.get(1).plus(1).sigmoid().times(state.get(1));
            Term c = kept.plus(gate.get(0).sigmoid().times(gate.get(2).tanh()));
            Term h = gate.get(3).sigmoid().times(c.tanh());
            return Pointwise.evaluate(Stack.of(h), Stack.of(c)).stream()
                    .map(scope::keep)
                    .toList();
        }
    }
}
