package org.cosmicrim.compute;

import java.util.List;
import org.cosmicrim.compute.Pass.Operation;

/**
 * A pointwise formula on tensors. Nothing is computed until {@link #evaluate}, which runs the whole formula as one
 * kernel. An operand of one row is repeated over the rows, and a single number over everything.
 */
public sealed interface Term permits Tensor, Part, Term.Constant, Term.Applied {
    static Term of(double value) {
        return new Constant((float) value);
    }

    static Term sum(List<? extends Term> terms) {
        return terms.stream().map(Term.class::cast).reduce(Term::plus).orElseThrow();
    }

    default Tensor evaluate() {
        return Pointwise.evaluate(Stack.of(this)).get(0);
    }

    default Term plus(Term other) {
        return new Applied(Operation.ADD, this, other);
    }

    default Term plus(double other) {
        return plus(of(other));
    }

    default Term minus(Term other) {
        return new Applied(Operation.SUBTRACT, this, other);
    }

    default Term minus(double other) {
        return plus(-other);
    }

    default Term times(Term other) {
        return new Applied(Operation.MULTIPLY, this, other);
    }

    default Term times(double other) {
        return times(of(other));
    }

    default Term over(Term other) {
        return new Applied(Operation.DIVIDE, this, other);
    }

    default Term atLeast(double floor) {
        return new Applied(Operation.MAX, this, of(floor));
    }

    /** 1 where this is positive, otherwise 0. */
    default Term isPositive() {
        return new Applied(Operation.ABOVE, this, of(0));
    }

    default Term squared() {
        return times(this);
    }

    default Term sqrt() {
        return new Applied(Operation.SQRT, this, this);
    }

    default Term log() {
        return new Applied(Operation.LOG, this, this);
    }

    default Term sin() {
        return new Applied(Operation.SIN, this, this);
    }

    default Term cos() {
        return plus(Math.PI / 2).sin();
    }

    default Term tanh() {
        return new Applied(Operation.TANH, this, this);
    }

    default Term sigmoid() {
        return times(0.5).tanh().times(0.5).plus(0.5);
    }

    /** x·sigmoid(x). */
    default Term silu() {
        Term half = times(0.5);
        return half.plus(half.times(half.tanh()));
    }

    record Constant(float value) implements Term {}

    /** A node of the formula. Nodes compare by identity, so one that is used twice is computed once. */
    final class Applied implements Term {
        final Operation operation;
        final Term a;
        final Term b;

        Applied(Operation operation, Term a, Term b) {
            this.operation = operation;
            this.a = a;
            this.b = b;
        }
    }
}
