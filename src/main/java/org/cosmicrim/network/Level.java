package org.cosmicrim.network;

import java.util.ArrayList;
import java.util.List;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Pointwise;
import org.cosmicrim.compute.Stack;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.compute.Workspace;
import org.jspecify.annotations.Nullable;

/** One resolution of the U-Net: a gated recurrent state, then the coarser levels, then a residual convolution. */
final class Level {
    /** How far the layers on either side of the coarser levels see, with an entry and an exit. */
    static final int REACH = 2;

    private record Deeper(Layer down, Level level, Layer up) {}

    /** A layer that runs just before this level's, or just after, on the same slabs. */
    interface Adjoining {
        Term apply(Grid grid, Tensor input);
    }

    /** {@code state} has one tensor for this level and each coarser one. */
    record Output(Tensor features, List<Tensor> state) {}

    private final Layer gate;
    private final Layer mix;
    private final @Nullable Deeper deeper;

    Level(Parameters weights, int index, int count, int channels) {
        String name = "level" + index;
        gate = Layer.of(weights, name + ".gate", 3, 2 * channels, 2 * channels, new Parameters.Runs(2, 2));
        mix = Layer.of(weights, name + ".mix", 3, channels, channels);
        deeper = index + 1 == count
                ? null
                : new Deeper(
                        Layer.downward(weights, name + ".down", channels, 2 * channels),
                        new Level(weights, index + 1, count, 2 * channels),
                        Layer.upward(weights, name + ".up", 2 * channels, channels));
    }

    /** The state is empty at first. The input must belong to the innermost scope, and is let go of. */
    Output step(Grid grid, Tensor input, List<Tensor> state, Adjoining entry, Adjoining exit, Sweep sweep) {
        Workspace workspace = input.workspace();
        List<Tensor> given = state.isEmpty() ? List.of(input) : List.of(input, state.get(0));
        List<Tensor> recalled = sweep.run(grid, REACH, given, (part, from) -> {
            List<Tensor> found = new ArrayList<>(workspace.allScoped(() ->
                    recall(part, entry.apply(part, from.get(0)).silu(), from.size() > 1 ? from.get(1) : Term.of(0))));
            if (deeper != null) {
                found.add(deeper.down().downWithoutBias(part, found.get(1)));
            }
            return found;
        });
        workspace.discard(input);
        List<Tensor> next = new ArrayList<>(List.of(recalled.get(0)));
        List<Tensor> toMix = new ArrayList<>(List.of(recalled.get(1)));
        if (deeper != null) {
            Output coarse = deeper.level()
                    .step(
                            grid.halved(),
                            recalled.get(2),
                            state.stream().skip(1).toList(),
                            (part, lowered) -> lowered.plus(deeper.down().bias()),
                            (part, features) -> features,
                            sweep.coarser());
            next.addAll(coarse.state());
            toMix.add(coarse.features());
        }
        Tensor features = sweep.run(
                        grid,
                        REACH,
                        toMix,
                        (part, from) ->
                                List.of(exit.apply(part, mixed(part, from)).evaluate()))
                .get(0);
        toMix.forEach(workspace::discard);
        return new Output(features, next);
    }

    /** Returns the new state h, and u + h. */
    private List<Tensor> recall(Grid grid, Term u, Term previous) {
        List<Tensor> aloneAndJoined = Pointwise.evaluate(Stack.of(u), Stack.channels(List.of(u, previous)));
        List<Term> gated = gate.applyInChunks(grid, aloneAndJoined.get(1), 2);
        gate.kernel().workspace().discard(aloneAndJoined.get(1));
        Term h = previous.plus(gated.get(0).sigmoid().times(gated.get(1).tanh().minus(previous)));
        return Pointwise.evaluate(Stack.of(h), Stack.of(aloneAndJoined.get(0).plus(h)));
    }

    /** From u + h, and the coarser level's features if there is one. */
    private Tensor mixed(Grid grid, List<Tensor> from) {
        Workspace workspace = mix.kernel().workspace();
        return workspace.scoped(() -> {
            Tensor y = deeper == null
                    ? from.get(0)
                    : workspace.scoped(() ->
                            from.get(0).plus(deeper.up().up(grid, from.get(1))).evaluate());
            return y.plus(mix.apply(grid, y).silu()).evaluate();
        });
    }
}
