package org.cosmicrim.reconstruction;

import java.util.List;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Points;
import org.cosmicrim.compute.Stack;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Tracers;
import org.cosmicrim.forward.Lpt;

/** Turns an observation into what the default network starts from and looks at. */
public final class RimInputs {
    private final Lpt lpt;
    private final InputKind kind;

    private final StandardReconstruction standard;

    public RimInputs(Lpt lpt, InputKind kind) {
        this.lpt = lpt;
        this.kind = kind;

        standard = Starts.standardFor(lpt);
    }

    /** The spectrum of a standard reconstruction with square-root weights, which keep clusters from swamping it. {@code bias} is the ratio of the halos' overdensity to the matter's. */
    public Tensor unfilteredStart(Observation observation, Term bias) {
        Fourier fourier = lpt.fourier();
        Tracers tracers = observation.tracers();
        return fourier.workspace()
                .scoped(() -> fourier.spectrum(standard.undo(
                        fourier.spectrum(observation.overdensity()),
                        bias,
                        tracers.positions(),
                        tracers.weights().atLeast(0).sqrt())));
    }

    /** A catalogue is looked up on a grid twice as fine as the output. */
    private Box detailBox() {
        return kind == InputKind.CATALOGUE
                ? lpt.fourier().box().doubled()
                : lpt.fourier().box();
    }

    /** Three densities of mean 1, from three powers of the weights. If {@code lean}, they are painted anew for each look. */
    Detail detail(Observation observation, boolean lean) {
        Box box = detailBox();
        Workspace workspace = lpt.fourier().workspace();
        Tensor weights = workspace.scoped(() -> {
            Term weight = observation.tracers().weights().atLeast(0);
            Term root = weight.sqrt();
            Term lowest = kind == InputKind.CATALOGUE ? weight.isPositive() : root.sqrt();
            Tensor raw = Stack.planes(List.of(lowest, root, weight)).evaluate();
            List<Term> totals = Sums.rows(raw).planes();
            return Stack.planes(IntStream.range(0, 3)
                            .mapToObj(p -> raw.planes()
                                    .get(p)
                                    .times(box.grid().cells())
                                    .over(totals.get(p)))
                            .toList())
                    .evaluate();
        });
        if (kind == InputKind.VOLUME) {
            return new Detail.Painted(box, weights);
        }
        Points halos = box.points(observation.tracers().positions());
        return lean ? new Detail.Unpainted(box, halos, weights) : new Detail.Painted(box, halos.paint(weights));
    }
}
