package org.cosmicrim.reconstruction;

import java.util.ArrayList;
import java.util.List;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Tensor;
import org.jspecify.annotations.Nullable;

/** A recurrent inference machine on one box: one network, or several that each go on from the last one's output. */
public interface Machine {
    /** Says what the next data are, and seeds a random start. It writes from the host, so it is not for replay. */
    void prepare(Conditions data, long seed);

    /** The spectrum of the estimate after each of a stage's steps. The first stage has no {@code previous} one. */
    List<Tensor> stage(int stage, Observation observation, @Nullable Tensor previous, Pace pace);

    /** The same through the first {@code stages} stages. */
    default List<Tensor> path(
            Observation observation, int stages, int slabDepth, boolean everyStep, Progress progress) {
        List<Tensor> path = new ArrayList<>();
        for (int stage = 0; stage < stages; stage++) {
            int earlier = stage;
            Pace pace = new Pace(
                    (step, steps) -> progress.advance(earlier * steps + step, stages * steps),
                    false,
                    slabDepth,
                    everyStep);
            path.addAll(stage(stage, observation, path.isEmpty() ? null : path.get(path.size() - 1), pace));
        }
        return path;
    }
}
