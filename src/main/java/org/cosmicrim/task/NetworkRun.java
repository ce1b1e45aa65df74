package org.cosmicrim.task;

import java.util.List;
import java.util.stream.Stream;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Replay;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.network.Weights;
import org.cosmicrim.reconstruction.Machine;
import org.cosmicrim.reconstruction.Model;

/** A network's run on staged data, which leaves its result with them. Only the latest run's tensors are kept. */
final class NetworkRun {
    private record Prepared(Machine machine) {}

    private final Machine machine;
    private final StagedHalos staged;

    /** The fields on the way, if those are wanted. */
    private final Replay<List<Tensor>> work;

    private Progress listener = Progress.SILENT;

    private NetworkRun(
            Fourier fourier, Machine machine, StagedHalos staged, int stages, int slabDepth, boolean everyStep) {
        this.machine = machine;
        this.staged = staged;
        Workspace workspace = fourier.workspace();
        work = new Replay<>(
                workspace,
                () -> workspace.allScoped(() -> {
                    List<Tensor> path = machine.path(staged.observation(), stages, slabDepth, everyStep, listener);
                    staged.leave(fourier.field(path.get(path.size() - 1)));
                    return path.stream()
                            .limit(everyStep ? path.size() - 1 : 0)
                            .map(fourier::field)
                            .toList();
                }));
    }

    static NetworkRun prepared(
            Session session, StagedHalos staged, Lpt lpt, LinearPower prior, Model model, boolean everyStep) {
        Fourier fourier = lpt.fourier();
        Architecture size = model.card().architecture();
        Footprint footprint = Footprint.of(size, fourier.box().grid(), floats -> session.fits(fourier.box(), floats));
        session.fourier(fourier.box(), footprint.floatsPerCell());
        Machine machine = session.prepared(
                        Prepared.class,
                        List.of(lpt, model, prior),
                        () -> new Prepared(
                                model.card().machine(lpt, prior, Weights.stored(fourier.workspace(), model.weights()))))
                .machine();
        return session.prepared(
                NetworkRun.class,
                List.of(machine, staged, footprint, everyStep),
                () -> new NetworkRun(fourier, machine, staged, size.stages(), footprint.slabDepth(), everyStep));
    }

    Machine machine() {
        return machine;
    }

    /** The estimates that are wanted, valid until the next run. */
    List<Tensor> run(Progress progress) {
        // A recording must not be cancelled half made, and its replay calls nobody.
        listener = work.isRecordedNext() ? Progress.SILENT : progress;
        try {
            return Stream.concat(work.run().stream(), Stream.of(staged.estimate()))
                    .toList();
        } finally {
            listener = Progress.SILENT; // the session outlives the listener, which may hold images
        }
    }
}
