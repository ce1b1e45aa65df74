package org.cosmicrim.network;

import java.util.List;
import java.util.function.Supplier;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;

/** One step of a recurrent network, on any periodic grid. */
public interface Cell {
    record Output(List<Term> channels, List<Tensor> state) {}

    /** Step {@code number}, from 0. The state is empty at first. What {@code inputs} makes is freed once it is stacked. */
    Output step(Grid grid, int number, Supplier<List<Term>> inputs, List<Tensor> state, Sweep sweep);

    /** Declares the cell's weights. */
    static Cell of(Parameters weights, Architecture architecture) {
        return architecture.cell() == Architecture.Kind.PAPER
                ? new PaperCell(weights, architecture.width())
                : new UNetCell(weights, architecture);
    }
}
