package org.cosmicrim.network;

import java.util.List;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Convolutions;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;

/** A periodic convolution. The bias is left as a term, so that it fuses with whatever follows. */
record Layer(Tensor kernel, Tensor bias) {
    static Layer of(Parameters from, String name, int side, int inputs, int outputs) {
        return of(from, name, side, inputs, outputs, Parameters.Runs.SINGLE);
    }

    static Layer of(Parameters from, String name, int side, int inputs, int outputs, Parameters.Runs runs) {
        int taps = side * side * side;
        return declare(from, name, new Shape(taps, inputs, outputs), runs, 1 / Math.sqrt((double) taps * inputs));
    }

    /** A layer whose output starts at zero. */
    static Layer silent(Parameters from, String name, Shape kernel, Parameters.Runs runs) {
        return declare(from, name, kernel, runs, 0);
    }

    /** A 2³ convolution of stride 2, for {@link #down}. */
    static Layer downward(Parameters from, String name, int inputs, int outputs) {
        return of(from, name, 1, 8 * inputs, outputs, new Parameters.Runs(8, 1));
    }

    /** A transposed 2³ convolution of stride 2, for {@link #up}. */
    static Layer upward(Parameters from, String name, int inputs, int outputs) {
        double bound = 1 / Math.sqrt(8.0 * outputs);
        return new Layer(
                from.kernel(name + ".kernel", new Shape(1, inputs, 8 * outputs), new Parameters.Runs(1, 8), bound),
                from.offset(name + ".bias", outputs, bound));
    }

    private static Layer declare(Parameters from, String name, Shape kernel, Parameters.Runs runs, double bound) {
        return new Layer(
                from.kernel(name + ".kernel", kernel, runs, bound),
                from.kernel(
                        name + ".bias",
                        new Shape(1, 1, kernel.channels()),
                        new Parameters.Runs(1, runs.outputs()),
                        bound));
    }

    Term apply(Grid grid, Term input) {
        return Convolutions.convolve(grid, input, kernel).plus(bias);
    }

    /** The output's channels in equal runs. */
    List<Term> applyInChunks(Grid grid, Term input, int count) {
        return withBias(Convolutions.convolve(grid, input, kernel), count);
    }

    /** The same, from the bare convolution. */
    List<Term> withBias(Tensor convolved, int count) {
        List<Term> outputs = convolved.chunks(count);
        List<Term> biases = bias.chunks(count);
        return IntStream.range(0, count)
                .mapToObj(i -> outputs.get(i).plus(biases.get(i)))
                .toList();
    }

    Term down(Grid fine, Tensor input) {
        return downWithoutBias(fine, input).plus(bias);
    }

    Tensor downWithoutBias(Grid fine, Tensor input) {
        return input.workspace()
                .scoped(() -> Convolutions.convolve(fine.halved(), Convolutions.fold(fine, input), kernel));
    }

    Term up(Grid fine, Tensor input) {
        return input.workspace()
                .scoped(() -> Convolutions.unfold(fine, Convolutions.convolve(fine.halved(), input, kernel)))
                .plus(bias);
    }
}
