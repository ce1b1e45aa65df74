package org.cosmicrim.reconstruction;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.compute.Multipliers;
import org.cosmicrim.compute.Points;
import org.cosmicrim.compute.Pointwise;
import org.cosmicrim.compute.Stack;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Separable;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.network.Cell;
import org.cosmicrim.network.Conditioned;
import org.cosmicrim.network.Parameters;
import org.cosmicrim.network.Sweep;
import org.jspecify.annotations.Nullable;

/**
 * The recurrent inference machine of Eq. 2, with the likelihood taken in Lagrangian space. Each step moves the grid by
 * 2LPT and reads the data and the model where each cell lands, so that a local network sees, beside every initial
 * cell, the halos that it went into. The network also steers the next look-up: {@code drift} corrects the landing
 * place, and {@code load} is the cell's bias weight.
 */
final class Rim implements Machine {
    private static final double SMOOTHING_CELLS = 1.28;

    private final Lpt lpt;
    private final Fourier fourier;
    private final Box box;
    private final ModelCard card;
    private final Parameters weights;
    private final RimInputs inputs;
    private final LearntFilters filters;
    private final Tensor wiener;
    private final Multipliers inside;
    private final Multipliers toPlainAndSmooth;
    private final Tensor features;

    /** One stage's parameters, and those among them that were computed from the conditions. */
    private record Network(
            Cell cell,
            List<LearntFilters.Knots> byStep,
            @Nullable Ends ends,
            List<Tensor> computed) {}

    /** What a network for a range of conditions learns of its start's bias and filter, and of its result's amplitude. */
    private record Ends(Tensor bias, LearntFilters.Knots start, LearntFilters.Knots result) {}

    Rim(Lpt lpt, ModelCard card, Parameters weights) {
        this.lpt = lpt;
        this.card = card;
        this.weights = weights;
        fourier = lpt.fourier();
        box = fourier.box();
        inputs = new RimInputs(lpt, card.conditions().input());
        filters = new LearntFilters(fourier, lpt.lineOfSight());
        DoubleUnaryOperator gain = card.startFilter().function();
        wiener = fourier.table(mode -> mode.isInside() ? gain.applyAsDouble(mode.k() * box.cellSize()) : 0);
        inside = fourier.filter(mode -> mode.isInside() ? 1 : 0);
        toPlainAndSmooth =
                fourier.tables().of(List.of(Separable.ONE, Separable.gaussian(SMOOTHING_CELLS * box.cellSize())));
        features = card.conditions().features(fourier.workspace());
        for (int stage = 0; stage < card.architecture().stages(); stage++) {
            network(stage); // declares its weights
        }
    }

    private Network network(int stage) {
        Conditioned conditioned = card.coverage() == null ? null : new Conditioned(weights.ofStage(stage), features);
        Parameters own = conditioned == null ? weights.ofStage(stage) : conditioned;
        Cell cell = Cell.of(own, card.architecture());
        List<LearntFilters.Knots> byStep = IntStream.range(
                        0, card.architecture().steps())
                .mapToObj(step -> filters.declare(own, "step" + step))
                .toList();
        if (conditioned == null) {
            return new Network(cell, byStep, null, List.of());
        }
        Ends ends =
                new Ends(own.offset("start.bias", 1, 0), filters.declare(own, "start"), filters.declare(own, "result"));
        return new Network(cell, byStep, ends, conditioned.tensors());
    }

    @Override
    public void prepare(Conditions data, long seed) {
        if (card.coverage() != null) {
            features.write(data.features());
        }
    }

    @Override
    public List<Tensor> stage(int stage, Observation observation, @Nullable Tensor previous, Pace pace) {
        Workspace workspace = fourier.workspace();
        Tensor data = observation.overdensity();
        return workspace.allScoped(() -> {
            Network network = network(stage);
            Ends ends = network.ends();
            Detail detail = inputs.detail(observation, pace.isTiled(box.grid()));

            List<Tensor> first = List.of(
                    previous == null ? workspace.scoped(() -> start(observation, ends)) : previous,
                    workspace.filled(lpt.lattice().shape(), 0),
                    workspace.filled(data.shape(), 1));
            List<Tensor> path = pace.unroll(
                    network.byStep().size(),
                    first,
                    Stream.of(List.of(data), detail.tensors(), network.computed())
                            .flatMap(List::stream)
                            .toList(),
                    (t, belief, sweep) -> step(network, t, belief, () -> look(belief, data, detail), sweep));
            if (ends != null) {
                int last = path.size() - 1;
                path.set(last, path.get(last).times(filters.gain(ends.result())).evaluate());
            }
            return path;
        });
    }

    private Tensor start(Observation observation, @Nullable Ends ends) {
        double bias = card.calibration().bias().eulerian(lpt.growth());
        if (ends == null) {
            return inputs.unfilteredStart(observation, Term.of(bias))
                    .times(wiener)
                    .evaluate();
        }
        Term adjusted = ends.bias().tanh().times(0.8).plus(1).times(bias);
        return inputs.unfilteredStart(observation, adjusted)
                .times(wiener)
                .times(filters.gain(ends.start()))
                .evaluate();
    }

    /** A belief is the spectrum, the drift, the load and the cell's state. */
    private List<Tensor> step(Network network, int t, List<Tensor> belief, Supplier<List<Term>> seen, Sweep sweep) {
        Cell.Output output = network.cell().step(box.grid(), t, seen, belief.subList(3, belief.size()), sweep);
        List<Term> out = output.channels();
        List<Tensor> next = new ArrayList<>(Pointwise.evaluate(
                Stack.of(out.get(0)),
                Stack.planes(out.subList(1, 4).stream()
                        .map(cells -> cells.times(box.cellSize()))
                        .toList()),
                Stack.of(out.get(4).tanh().plus(1))));
        Term change = filters.gain(network.byStep().get(t)).times(inside.toSpectrum(next.get(0)));
        next.set(0, belief.get(0).plus(change).evaluate());
        next.addAll(output.state());
        return next;
    }

    /** The cell's inputs: the estimate, plain and smoothed, then the detail, data and model where each cell lands. */
    private List<Term> look(List<Tensor> belief, Tensor data, Detail detail) {
        Tensor spectrum = belief.get(0);
        Workspace workspace = fourier.workspace();
        List<Tensor> read = workspace.allScoped(() -> {
            // Training does not differentiate 2LPT.
            Tensor landed = workspace.scoped(
                    () -> lpt.positions(spectrum.detached()).plus(belief.get(1)).evaluate());
            List<Tensor> values = new ArrayList<>(detail.read(landed));
            Points points = box.points(landed);
            values.add(points.read(Stack.planes(List.of(data.plus(1), points.paint(belief.get(2))))
                    .evaluate()));
            return values;
        });
        List<Term> estimate = toPlainAndSmooth.toFields(spectrum).planes();
        List<Term> seen =
                new ArrayList<>(List.of(estimate.get(0), estimate.get(1).times(2)));
        List<Term> densities =
                read.stream().flatMap(tensor -> tensor.planes().stream()).toList();
        densities.subList(0, 3).forEach(density -> seen.add(compressed(density).minus(0.5)));
        densities.subList(3, 5).forEach(density -> seen.add(compressed(density).minus(0.8)));
        return seen;
    }

    /** Close to ln(1 + density), but three square roots run in SIMD registers where a logarithm does not. */
    private static Term compressed(Term density) {
        return density.atLeast(0).plus(1).sqrt().sqrt().sqrt().minus(1).times(7.5);
    }
}
