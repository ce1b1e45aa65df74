package org.cosmicrim.compute;

import java.util.List;

/** The operators of a network that mix neighbouring cells. Features are channels, and every axis is periodic. */
public final class Convolutions {
    private Convolutions() {}

    /** The side of a cubic kernel. */
    public static int side(Tensor kernel) {
        return (int) Math.round(Math.cbrt(kernel.shape().planes()));
    }

    /** Cross-correlates with a centred kernel of odd side, shaped (taps, inputs, outputs). */
    public static Tensor convolve(Grid grid, Term inputTerm, Tensor kernel) {
        Tensor input = inputTerm.evaluate();
        Workspace workspace = input.workspace();
        input.requireShape(new Shape(1, grid.cells(), kernel.shape().rows()));
        Tensor output =
                workspace.allocate(new Shape(1, grid.cells(), kernel.shape().channels()));
        workspace.engine().convolve(grid, input, kernel, false, output);
        List<Tensor> inputs = List.of(input, kernel);
        workspace.onTape(inputs, List.of(output), inputs, tape -> {
            Tensor gradient = tape.total(output);
            tape.addIfTracked(input, () -> {
                Tensor share = workspace.allocate(input.shape());
                workspace.engine().convolve(grid, gradient, kernel, true, share);
                return share;
            });
            tape.addIfTracked(kernel, () -> {
                Tensor share = workspace.allocate(kernel.shape());
                workspace.engine().kernelGradient(grid, input, gradient, share);
                return share;
            });
        });
        return output;
    }

    /** From the fine grid to the halved one, with eight times the channels. */
    public static Tensor fold(Grid fine, Tensor input) {
        int channels = input.shape().channels();
        input.requireShape(new Shape(1, fine.cells(), channels));
        Tensor output = input.workspace().allocate(new Shape(1, fine.halved().cells(), 8 * channels));
        input.engine().fold(fine, input, false, output);
        return output.linearIn(input, List.of(), gradient -> unfold(fine, gradient));
    }

    /** The inverse of {@link #fold}. */
    public static Tensor unfold(Grid fine, Tensor input) {
        int channels = input.shape().channels() / 8;
        input.requireShape(new Shape(1, fine.halved().cells(), 8 * channels));
        Tensor output = input.workspace().allocate(new Shape(1, fine.cells(), channels));
        input.engine().fold(fine, input, true, output);
        return output.linearIn(input, List.of(), gradient -> fold(fine, gradient));
    }
}
