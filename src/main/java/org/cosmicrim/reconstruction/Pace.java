package org.cosmicrim.reconstruction;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Tape;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.network.Sweep;

/**
 * How the steps of Eq. 2 are run: who hears of each, and whether a backward pass {@code recomputes} them, so that only
 * what they hand on is kept. On a grid deeper than {@code slabDepth} the cell runs in slabs. Unless {@code everyStep}
 * is wanted, only the last estimate is kept.
 */
public record Pace(Listener listener, boolean recomputes, int slabDepth, boolean everyStep) {
    boolean isTiled(Grid grid) {
        return slabDepth < grid.nz();
    }

    /** Called several times a step, so that it can cancel soon on a large box. */
    public interface Listener {
        void reached(int step, int steps);
    }

    /** From one belief to the next. A belief's first tensor is the estimate's spectrum. */
    interface Step {
        List<Tensor> next(int step, List<Tensor> belief, Sweep sweep);
    }

    /** The estimate after each step. {@code fixed} are the other short-lived tensors that the steps read. */
    List<Tensor> unroll(int steps, List<Tensor> first, List<Tensor> fixed, Step step) {
        Workspace workspace = first.get(0).workspace();
        List<Tensor> path = new ArrayList<>();
        List<Tensor> belief = first;
        for (int t = 0; t < steps; t++) {
            int number = t;
            List<Tensor> before = belief;
            Supplier<List<Tensor>> work =
                    () -> step.next(number, before, new Sweep(slabDepth, () -> listener.reached(number, steps)));
            listener.reached(t, steps);
            belief = recomputes
                    ? Tape.recomputed(
                            Stream.concat(before.stream(), fixed.stream()).toList(), work)
                    : workspace.allScoped(work);
            if (everyStep || t == steps - 1) {
                path.add(belief.get(0));
            }
            before.subList(everyStep ? 1 : 0, before.size()).forEach(workspace::discard);
        }
        return path;
    }
}
