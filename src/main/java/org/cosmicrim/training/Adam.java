package org.cosmicrim.training;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cosmicrim.compute.Pointwise;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.network.Parameters;
import org.cosmicrim.network.Weights;

/** Adam (Kingma and Ba 2015) on a network's weights, with the gradient clipped to unit length. */
final class Adam {
    private static final double BETA1 = 0.9;
    private static final double BETA2 = 0.99;
    private static final double EPSILON = 1e-8;

    private final List<Tensor> parameters;
    private final List<Tensor> means = new ArrayList<>();
    private final List<Tensor> squares = new ArrayList<>();
    private final Tensor stepSize;

    /** Declares its running averages in {@code moments}, so that they are stored and restored as weights are. */
    Adam(Map<String, Tensor> weights, Weights moments) {
        parameters = List.copyOf(weights.values());
        weights.forEach((name, tensor) -> {
            means.add(moments.kernel(name + ".mean", tensor.shape(), Parameters.Runs.SINGLE, 0));
            squares.add(moments.kernel(name + ".square", tensor.shape(), Parameters.Runs.SINGLE, 0));
        });
        stepSize = parameters.get(0).workspace().allocate(Shape.SCALAR);
    }

    /** Sets the rate for the next step, which is the given one counted from 1. */
    void prepare(int step, double rate) {
        stepSize.write((float) (rate * Math.sqrt(1 - Math.pow(BETA2, step)) / (1 - Math.pow(BETA1, step))));
    }

    List<Tensor> parameters() {
        return parameters;
    }

    /** {@code share} scales the clipped gradient. */
    void step(List<Tensor> gradients, double share) {
        Tensor length = Term.sum(
                        gradients.stream().map(g -> Sums.all(g.squared())).toList())
                .sqrt()
                .atLeast(1)
                .times(1 / share)
                .evaluate();
        for (int i = 0; i < parameters.size(); i++) {
            Term gradient = gradients.get(i).over(length);
            Term mean = means.get(i).times(BETA1).plus(gradient.times(1 - BETA1));
            Term square = squares.get(i).times(BETA2).plus(gradient.squared().times(1 - BETA2));
            Term moved = parameters
                    .get(i)
                    .minus(stepSize.times(mean).over(square.sqrt().plus(EPSILON)));
            Pointwise.assign(List.of(parameters.get(i), means.get(i), squares.get(i)), List.of(moved, mean, square));
        }
    }
}
