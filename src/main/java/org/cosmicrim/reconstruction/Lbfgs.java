package org.cosmicrim.reconstruction;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Pointwise;
import org.cosmicrim.compute.Scope;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tape;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.compute.Workspace;

/** Limited-memory BFGS with a backtracking line search (Nocedal and Wright, algorithms 7.4 and 3.1). */
final class Lbfgs {
    private static final int MEMORY = 8;
    private static final double SUFFICIENT_DECREASE = 1e-4;

    /** One past step s, the change y of the gradient over it, and their product. */
    private record Curvature(Tensor s, Tensor y, double sy) {}

    private final Workspace workspace;
    private final UnaryOperator<Tensor> loss;
    private final Tensor point;
    private final Tensor gradient;
    private final Tensor direction;
    /** Newest first. */
    private final Deque<Curvature> history = new ArrayDeque<>();

    private final Deque<Tensor> spare = new ArrayDeque<>();
    private double value;
    private double stride = 1;

    /** Moves {@code point} in place. The loss should be scaled so that its curvature is about 1. */
    Lbfgs(UnaryOperator<Tensor> loss, Tensor point) {
        this.loss = loss;
        this.point = point;
        workspace = point.workspace();
        Tape.Gradient start = differentiate(point);
        value = start.value().toArray()[0];
        gradient = start.byVariable().get(0);
        direction = gradient.times(-1).evaluate();
        // One pair more than is remembered, to try the next step in.
        IntStream.range(0, 2 * (MEMORY + 1)).forEach(i -> spare.push(workspace.allocate(point.shape())));
    }

    /** Spends one gradient: takes the step if it lowers the loss enough, and otherwise shortens it. */
    void iterate() {
        Scope scope = workspace.scope();
        try (scope) {
            Tensor trial = point.plus(direction.times(stride)).evaluate();
            Tape.Gradient there = differentiate(trial);
            double reached = there.value().toArray()[0];
            if (reached <= value + SUFFICIENT_DECREASE * stride * dot(gradient, direction)) {
                value = reached;
                moveTo(trial, there.byVariable().get(0));
                aim();
                stride = 1;
            } else {
                stride /= 4;
            }
        }
    }

    private void moveTo(Tensor next, Tensor nextGradient) {
        Tensor s = spare.pop();
        Tensor y = spare.pop();
        Pointwise.assign(List.of(s, y), List.of(next.minus(point), nextGradient.minus(gradient)));
        Pointwise.assign(List.of(point, gradient), List.of(next, nextGradient));
        Curvature newest = new Curvature(s, y, dot(s, y));
        history.addFirst(newest);
        if (!(newest.sy() > 0)) { // the loss is not convex here, and the pair would point uphill
            recycle(history.removeFirst());
        } else if (history.size() > MEMORY) {
            recycle(history.removeLast());
        }
    }

    private void recycle(Curvature pair) {
        spare.push(pair.s());
        spare.push(pair.y());
    }

    /** The two-loop recursion: direction = −H·gradient. */
    private void aim() {
        setDirection(gradient.times(-1));
        List<Curvature> pairs = List.copyOf(history);
        double[] alpha = new double[pairs.size()];
        for (int i = 0; i < alpha.length; i++) {
            Curvature pair = pairs.get(i);
            alpha[i] = dot(pair.s(), direction) / pair.sy();
            setDirection(direction.minus(pair.y().times(alpha[i])));
        }
        if (!pairs.isEmpty()) {
            Curvature newest = pairs.get(0);
            setDirection(direction.times(newest.sy() / dot(newest.y(), newest.y())));
        }
        for (int i = alpha.length - 1; i >= 0; i--) {
            Curvature pair = pairs.get(i);
            setDirection(direction.plus(pair.s().times(alpha[i] - dot(pair.y(), direction) / pair.sy())));
        }
    }

    private void setDirection(Term term) {
        Pointwise.assign(List.of(direction), List.of(term));
    }

    private Tape.Gradient differentiate(Tensor at) {
        return Tape.differentiate(List.of(at), () -> loss.apply(at));
    }

    private double dot(Tensor a, Tensor b) {
        return workspace.tidily(() -> Sums.all(a.times(b)).toArray())[0];
    }
}
