package org.cosmicrim.task;

import java.util.List;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Gravity;
import org.cosmicrim.field.Volume;
import org.cosmicrim.forward.Bias;

/**
 * The estimate after each step of a method, or only after the last; the bias and gravity with which the forward model turns it back
 * into the data; the method in words; and its check of itself.
 */
public record Reconstruction(List<Volume> steps, Bias bias, Gravity gravity, String method, SelfCheck check) {
    public Volume field() {
        return steps.get(steps.size() - 1);
    }

    /** With the check in each volume's history. */
    Reconstruction recorded() {
        Description description = field().description().after(check.toString());
        return new Reconstruction(
                steps.stream().map(step -> step.described(description)).toList(), bias, gravity, method, check);
    }
}
