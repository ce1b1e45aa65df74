package org.cosmicrim.network;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Convolutions;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Stack;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;

/** The default network's cell: a recurrent U-Net of three levels, with weights shared among the steps. */
public final class UNetCell implements Cell {
    public static final int INPUTS = 7;
    private static final int OUTPUTS = 5;

    /** Both are padded to this, which keeps the convolutions aligned. */
    private static final int CHANNELS = 8;

    private static final int LEVELS = 3;

    private final Layer enter;
    private final List<Tensor> stepBiases;
    private final Level top;
    private final Layer leave;

    public UNetCell(Parameters weights, Architecture architecture) {
        int width = architecture.width();
        enter = Layer.of(weights, "enter", 3, CHANNELS, width);
        stepBiases = IntStream.range(0, architecture.steps())
                .mapToObj(step -> weights.offset("step" + step + ".bias", width, 0))
                .toList();
        top = new Level(weights, 0, LEVELS, width);
        leave = Layer.silent(weights, "leave", new Shape(1, width, CHANNELS), Parameters.Runs.SINGLE);
    }

    @Override
    public Output step(Grid grid, int step, Supplier<List<Term>> inputs, List<Tensor> state, Sweep sweep) {
        Tensor stacked = enter.kernel().workspace().scoped(() -> {
            List<Term> padded = new ArrayList<>(inputs.get());
            padded.addAll(Collections.nCopies(CHANNELS - padded.size(), Term.of(0)));
            return Stack.channels(padded).evaluate();
        });
        Level.Output output = top.step(
                grid,
                stacked,
                state,
                (part, input) -> enter.apply(part, input).plus(stepBiases.get(step)),
                (part, features) -> Convolutions.convolve(part, features, leave.kernel()),
                sweep);
        return new Output(leave.withBias(output.features(), CHANNELS).subList(0, OUTPUTS), output.state());
    }
}
