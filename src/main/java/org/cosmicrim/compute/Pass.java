package org.cosmicrim.compute;

import java.util.List;

/**
 * One fused pointwise kernel over {@code rows} × {@code width} elements. Each step computes a value from earlier ones;
 * output i receives the value of step {@code results.get(i)}. An output may be the same slice as an input.
 */
public record Pass(
        List<Step> steps,
        List<Integer> results,
        List<Float> constants,
        List<Slice> inputs,
        List<Slice> outputs,
        int rows,
        int width) {

    public enum Operation {
        /** The input numbered {@code a}. */
        LOAD,
        /** The constant numbered {@code a}. */
        CONSTANT,
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE,
        MAX,
        /** 1 where a is above b, otherwise 0. */
        ABOVE,
        TANH,
        SQRT,
        LOG,
        SIN
    }

    /** {@code a} and {@code b} number earlier steps. An operation of one argument has b = a. */
    public record Step(Operation operation, int a, int b) {
        public boolean isArithmetic() {
            return operation != Operation.LOAD && operation != Operation.CONSTANT;
        }
    }

    /** For each step, the last one that reads its value; or, for a result, the count of steps. */
    public int[] lastUses() {
        int[] lastUse = new int[steps.size()];
        for (int s = 0; s < steps.size(); s++) {
            Step step = steps.get(s);
            if (step.isArithmetic()) {
                lastUse[step.a()] = s;
                lastUse[step.b()] = s;
            }
        }
        results.forEach(result -> lastUse[result] = steps.size());
        return lastUse;
    }

    public boolean overwritesAnInput() {
        for (Slice output : outputs) {
            for (Slice input : inputs) {
                if (output.buffer().equals(input.buffer())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Element (row, column) lies at offset + row·rowStride + column·columnStride. A stride of 0 broadcasts. */
    public record Slice(Buffer buffer, int offset, int rowStride, int columnStride) {
        public boolean isDense(int width) {
            return rowStride == width && columnStride == 1;
        }
    }
}
