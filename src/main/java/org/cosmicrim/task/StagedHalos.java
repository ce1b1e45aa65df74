package org.cosmicrim.task;

import java.util.List;
import java.util.Objects;
import org.cosmicrim.compute.Pointwise;
import org.cosmicrim.compute.Replay;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Symmetry;
import org.cosmicrim.field.Tracers;
import org.cosmicrim.field.Volume;
import org.cosmicrim.reconstruction.Observation;

/**
 * Tensors that stay put, so that work on them can be replayed: the data, which are loaded under a turn, and the
 * {@code estimate}, where a method leaves its result.
 */
final class StagedHalos {
    private final Observation observation;
    private final Tensor estimate;

    /** Fills in the overdensity from a catalogue's tracers, or a volume's tracers from its overdensity. */
    private final Replay<Observation> completion;

    private StagedHalos(Workspace workspace, Box box, int room, Tensor lattice) {
        Tensor overdensity = workspace.allocate(Shape.column(box.grid().cells()));
        estimate = workspace.allocate(overdensity.shape());
        Tracers tracers = room > 0
                ? Tracers.allocate(workspace, room)
                : new Tracers(lattice, workspace.allocate(overdensity.shape()));
        observation = new Observation(tracers, overdensity);
        completion = new Replay<>(
                workspace,
                () -> workspace.tidily(() -> {
                    Pointwise.assign(
                            List.of(room > 0 ? overdensity : tracers.weights()),
                            List.of(room > 0 ? tracers.density(box).minus(1) : overdensity.plus(1)));
                    return observation;
                }));
    }

    /** With the data loaded. {@code lattice} is that of the turned box, which the session must have turned to. */
    static StagedHalos loaded(Session session, Halos halos, Symmetry turn, Tensor lattice) {
        int room = halos.data() instanceof Catalogue catalogue ? Tracers.roomFor(catalogue.count()) : 0;
        StagedHalos staged = session.prepared(
                StagedHalos.class,
                room > 0 ? room : lattice,
                () -> new StagedHalos(lattice.workspace(), turn.turn(halos.box()), room, lattice));
        staged.load(halos, turn);
        return staged;
    }

    void load(Halos halos, Symmetry turn) {
        if (halos.data() instanceof Catalogue catalogue) {
            observation
                    .tracers()
                    .load(catalogue, Objects.requireNonNull(halos.description().weighting()), turn);
        } else {
            observation
                    .overdensity()
                    .write(turn.turn(
                            ((Volume) halos.data()).values(), halos.box().grid()));
        }
        completion.run();
    }

    Observation observation() {
        return observation;
    }

    Tensor estimate() {
        return estimate;
    }

    void leave(Term result) {
        Pointwise.assign(List.of(estimate), List.of(result));
    }
}
