package org.cosmicrim.reconstruction;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Pointwise;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Stack;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.forward.Calibration;
import org.cosmicrim.forward.ForwardModel;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.forward.Posterior;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.network.Cell;
import org.cosmicrim.network.Parameters;
import org.cosmicrim.network.Sweep;
import org.jspecify.annotations.Nullable;

/** The paper's Eq. 2: the cell sees the estimate, and the step that Adam would take up the posterior of Eq. 1. */
final class PaperRim implements Machine {
    /** At Adam's usual ε every step would have length 1. At this one, small gradients keep their amplitude. */
    private static final double EPSILON = 1;

    private final Fourier fourier;
    private final Posterior posterior;
    private final Architecture architecture;
    private final List<Cell> cells;
    private final Starts starts;
    private final @Nullable Tensor noise;
    private @Nullable Long noiseSeed;

    PaperRim(Lpt lpt, Calibration calibration, LinearPower prior, Parameters weights, Architecture architecture) {
        this.architecture = architecture;
        fourier = lpt.fourier();
        Box box = fourier.box();
        posterior = new Posterior(new ForwardModel(lpt, calibration.bias()), calibration.noisePower(box), prior);
        cells = IntStream.range(0, architecture.stages())
                .mapToObj(stage -> Cell.of(weights.ofStage(stage), architecture))
                .toList();
        starts = new Starts(lpt, calibration.bias());
        noise = architecture.start() == Architecture.Start.NOISE
                ? fourier.workspace().allocate(Shape.column(box.grid().cells()))
                : null;
    }

    @Override
    public void prepare(Conditions data, long seed) {
        if (noise != null && !Objects.equals(noiseSeed, seed)) {
            noiseSeed = seed;
            noise.write(Starts.noise(fourier.box(), seed));
        }
    }

    @Override
    public List<Tensor> stage(int stage, Observation observation, @Nullable Tensor previous, Pace pace) {
        Workspace workspace = fourier.workspace();
        Tensor data = observation.overdensity();
        return workspace.allScoped(() -> {
            Tensor x =
                    previous != null ? fourier.field(previous) : noise != null ? noise : starts.standard(observation);
            List<Tensor> first =
                    List.of(fourier.spectrum(x), x, workspace.filled(x.shape(), 0), workspace.filled(x.shape(), 0));
            return pace.unroll(
                    architecture.steps(),
                    first,
                    List.of(data),
                    (t, belief, sweep) -> step(cells.get(stage), t, belief, data, sweep));
        });
    }

    /** A belief is the spectrum, x, Adam's two averages, and the cell's state. The gradient is a constant to training. */
    private List<Tensor> step(Cell cell, int t, List<Tensor> belief, Tensor data, Sweep sweep) {
        Tensor x = belief.get(1);
        Tensor gradient = posterior.gradient(x.detached(), data).byVariable().get(0);
        AdamStep adam = AdamStep.after(
                t + 1, gradient, belief.get(2).detached(), belief.get(3).detached(), EPSILON);
        Cell.Output output = cell.step(
                fourier.box().grid(), t, () -> List.of(x, adam.step()), belief.subList(4, belief.size()), sweep);
        Tensor moved = x.plus(output.channels().get(0)).evaluate();
        List<Tensor> next = new ArrayList<>(List.of(fourier.spectrum(moved), moved));
        next.addAll(Pointwise.evaluate(Stack.of(adam.mean()), Stack.of(adam.square())));
        next.addAll(output.state());
        return next;
    }
}
