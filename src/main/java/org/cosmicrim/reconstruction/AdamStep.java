package org.cosmicrim.reconstruction;

import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;

/** Adam's running averages of a field's gradient and its square, and the step that they give at rate 1. */
record AdamStep(Term mean, Term square, Term step) {
    private static final double BETA1 = 0.9;
    private static final double BETA2 = 0.999;

    /** Takes in gradient number {@code count}, counted from 1. */
    static AdamStep after(int count, Tensor gradient, Tensor mean, Tensor square, double epsilon) {
        Term newMean = mean.times(BETA1).plus(gradient.times(1 - BETA1));
        Term newSquare = square.times(BETA2).plus(gradient.squared().times(1 - BETA2));
        Term size = newSquare.times(1 / (1 - Math.pow(BETA2, count))).sqrt().plus(epsilon);
        return new AdamStep(
                newMean,
                newSquare,
                newMean.times(-1 / (1 - Math.pow(BETA1, count))).over(size));
    }
}
