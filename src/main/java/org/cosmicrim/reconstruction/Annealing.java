package org.cosmicrim.reconstruction;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Multipliers;
import org.cosmicrim.compute.Pointwise;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Mode;
import org.cosmicrim.forward.ForwardModel;
import org.cosmicrim.forward.Posterior;

/**
 * Maximises Eq. 1, smoothing the residual less and less, so that the long waves are in place before the short ones can
 * trap the search. {@code noise} gives σ²(k) in (Mpc/h)³.
 */
public record Annealing(
        ForwardModel model, DoubleUnaryOperator noise, LinearPower prior, Optimiser optimiser, boolean smooths) {
    /** The least noise assumed, as a share of the data's variance. With far less, the search ends on a false peak. */
    private static final double NOISE_FLOOR = 0.03;

    /** As in the paper's baselines. */
    private static final double ADAM_RATE = 0.1;

    private static final double ADAM_EPSILON = 1e-8;

    public enum Optimiser {
        LBFGS,
        ADAM;

        /** The Gaussian's radius at each stage, in cells. Adam settles more slowly, and does better with fewer stages. */
        private List<Double> smoothings() {
            return this == ADAM ? List.of(4.0, 2.0, 1.0, 0.0) : List.of(4.0, 2.0, 1.0, 0.5, 0.0);
        }
    }

    public Annealing with(ForwardModel other) {
        return new Annealing(other, noise, prior, optimiser, smooths);
    }

    /** The linear field after each stage. An iteration is one gradient. */
    public List<Tensor> path(Tensor start, Tensor data, int iterations, Progress progress) {
        Workspace workspace = data.workspace();
        DoubleUnaryOperator assumedNoise = getAssumedNoise(data);
        List<Double> smoothings = smooths ? optimiser.smoothings() : List.of(0.0);
        List<Tensor> moments = List.of(workspace.filled(data.shape(), 0), workspace.filled(data.shape(), 0));
        List<Tensor> path = new ArrayList<>();
        for (int stage = 0; stage < smoothings.size(); stage++) {
            int first = stage * iterations / smoothings.size();
            int end = (stage + 1) * iterations / smoothings.size();
            DoubleUnaryOperator stageNoise = smoothNoise(assumedNoise, smoothings.get(stage));
            Tensor from = stage == 0 ? start : path.get(stage - 1);
            path.add(workspace.scoped(() -> {
                Posterior posterior = new Posterior(model, stageNoise, prior);
                Search search = optimiser == Optimiser.ADAM
                        ? adam(posterior, from, data, moments)
                        : lbfgs(posterior, from, data, stageNoise);
                for (int i = first; i < end; i++) {
                    progress.advance(i, iterations);
                    search.iterate().accept(i);
                }
                return search.field().get();
            }));
        }
        return path;
    }

    /** {@code iterate} takes the iteration's number. */
    private record Search(IntConsumer iterate, Supplier<Tensor> field) {}

    /** Smoothing the residual by exp(−k²R²/2) is the same as raising the noise by exp(k²R²). */
    private DoubleUnaryOperator smoothNoise(DoubleUnaryOperator assumedNoise, double cells) {
        double cellSize = model.motion().fourier().box().cellSize();
        return k -> assumedNoise.applyAsDouble(k) * Math.exp(Math.pow(k * cells * cellSize, 2));
    }

    /** Returns the noise power that the search assumes for {@code data}: {@link #noise}, with a floor. */
    public DoubleUnaryOperator getAssumedNoise(Tensor data) {
        double variance = Sums.mean(data.squared()).evaluate().toArray()[0];
        double floor =
                NOISE_FLOOR * variance * Math.pow(model.motion().fourier().box().cellSize(), 3);
        return k -> Math.max(noise.applyAsDouble(k), floor);
    }

    /** Over the cells, with running averages that go on from stage to stage. */
    private static Search adam(Posterior posterior, Tensor start, Tensor data, List<Tensor> moments) {
        Workspace workspace = data.workspace();
        Tensor x = start.times(1).evaluate();
        return new Search(
                i -> workspace.tidily(() -> {
                    Tensor gradient = posterior.gradient(x, data).byVariable().get(0);
                    AdamStep adam = AdamStep.after(i + 1, gradient, moments.get(0), moments.get(1), ADAM_EPSILON);
                    Pointwise.assign(
                            List.of(x, moments.get(0), moments.get(1)),
                            List.of(x.plus(adam.step().times(ADAM_RATE)), adam.mean(), adam.square()));
                    // Left free, the mean would rise to feign a higher bias, and the amplitude would fall.
                    Pointwise.assign(List.of(x), List.of(x.minus(Sums.mean(x))));
                    return x;
                }),
                () -> x);
    }

    /** Over the modes, each in units of the error that it would have in linear theory. */
    private Search lbfgs(Posterior posterior, Tensor start, Tensor data, DoubleUnaryOperator stageNoise) {
        Fourier fourier = model.motion().fourier();
        double cellVolume = Math.pow(fourier.box().cellSize(), 3);
        double gain = model.gain();
        ToDoubleFunction<Mode> error = mode -> 1
                / Math.sqrt(cellVolume
                        * (1 / prior.at(mode.k())
                                + Math.pow(gain * mode.paintingWindow(), 2) / stageNoise.applyAsDouble(mode.k())));
        Multipliers scaled = fourier.filter(mode -> mode.isInside() ? error.applyAsDouble(mode) : 0);
        Tensor modes = fourier.filter(mode -> mode.isInside() ? 1 / error.applyAsDouble(mode) : 0)
                .toSpectrum(start);
        Lbfgs search = new Lbfgs(at -> posterior.loss(scaled.toFields(at), data), modes);
        return new Search(i -> search.iterate(), () -> scaled.toFields(modes));
    }
}
