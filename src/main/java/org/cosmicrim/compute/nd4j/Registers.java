package org.cosmicrim.compute.nd4j;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.cosmicrim.compute.Pass;
import org.cosmicrim.compute.Pass.Step;

/** Shares few registers among the steps of a pass: a value gives up its own at its last use. */
final class Registers {
    private final int[] byStep;
    private int count;

    Registers(Pass pass) {
        List<Step> steps = pass.steps();
        int[] lastUse = pass.lastUses();
        byStep = new int[steps.size()];
        Deque<Integer> free = new ArrayDeque<>();
        for (int s = 0; s < steps.size(); s++) {
            Step step = steps.get(s);
            if (step.isArithmetic()) {
                for (int operand : step.a() == step.b() ? new int[] {step.a()} : new int[] {step.a(), step.b()}) {
                    if (lastUse[operand] == s && !isUniform(pass, steps.get(operand))) {
                        free.push(byStep[operand]);
                    }
                }
            }
            byStep[s] = free.isEmpty() || isUniform(pass, step) ? count++ : free.pop();
        }
    }

    /** Constants and broadcast operands are the same in every row, so they are loaded once, and keep their registers. */
    private static boolean isUniform(Pass pass, Step step) {
        return step.operation() == Pass.Operation.CONSTANT
                || (step.operation() == Pass.Operation.LOAD
                        && pass.inputs().get(step.a()).rowStride() == 0);
    }

    int count() {
        return count;
    }

    int of(int step) {
        return byStep[step];
    }
}
