package org.cosmicrim.compute.nd4j;

import static org.nd4j.linalg.indexing.NDArrayIndex.interval;

import java.util.List;
import org.cosmicrim.compute.Pass;
import org.cosmicrim.compute.Pass.Slice;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.DynamicCustomOp;
import org.nd4j.linalg.api.ops.impl.scalar.Step;
import org.nd4j.linalg.api.ops.impl.transforms.floating.Sqrt;
import org.nd4j.linalg.api.ops.impl.transforms.strict.Log;
import org.nd4j.linalg.api.ops.impl.transforms.strict.Sin;
import org.nd4j.linalg.api.ops.impl.transforms.strict.Tanh;
import org.nd4j.linalg.factory.Nd4j;

/** Runs a pass as one ND4J operation for each step. Only copies touch views; all arithmetic is on dense arrays. */
final class ArrayPointwise {
    private ArrayPointwise() {}

    static void run(Pass pass, ArrayScratch scratch) {
        List<Pass.Step> steps = pass.steps();
        int[] lastUse = pass.lastUses();
        INDArray[] values = new INDArray[steps.size()];
        for (int s = 0; s <= steps.size(); s++) {
            if (s < steps.size()) {
                values[s] = scratch.borrow(pass.rows(), pass.width());
                compute(pass, steps.get(s), values, values[s]);
            } else {
                for (int i = 0; i < pass.outputs().size(); i++) {
                    Slice slice = pass.outputs().get(i);
                    view(pass, slice, ((MirroredBuffer) slice.buffer()).deviceForWriting())
                            .assign(values[pass.results().get(i)]);
                }
            }
            for (int earlier = 0; earlier < s; earlier++) {
                if (lastUse[earlier] == s) {
                    scratch.giveBack(values[earlier]);
                }
            }
        }
    }

    private static void compute(Pass pass, Pass.Step step, INDArray[] values, INDArray y) {
        switch (step.operation()) {
            case LOAD -> {
                Slice slice = pass.inputs().get(step.a());
                INDArray source = view(pass, slice, ((MirroredBuffer) slice.buffer()).deviceForReading());
                binary("assign", y, source, y); // broadcasts its second input to the shape of its first
            }
            case CONSTANT -> y.assign(pass.constants().get(step.a()));
            case ADD -> binary("add", values[step.a()], values[step.b()], y);
            case SUBTRACT -> binary("subtract", values[step.a()], values[step.b()], y);
            case MULTIPLY -> binary("multiply", values[step.a()], values[step.b()], y);
            case DIVIDE -> binary("realdiv", values[step.a()], values[step.b()], y);
            case MAX -> binary("maximum", values[step.a()], values[step.b()], y);
            case ABOVE -> {
                binary("subtract", values[step.a()], values[step.b()], y);
                Nd4j.getExecutioner().exec(new Step(y, y, 0));
            }
            case TANH -> Nd4j.exec(new Tanh(values[step.a()], y));
            case SQRT -> Nd4j.exec(new Sqrt(values[step.a()], y));
            case LOG -> Nd4j.exec(new Log(values[step.a()], y));
            case SIN -> Nd4j.exec(new Sin(values[step.a()], y));
        }
    }

    private static void binary(String name, INDArray a, INDArray b, INDArray y) {
        Nd4j.exec(DynamicCustomOp.builder(name).addInputs(a, b).addOutputs(y).build());
    }

    private static INDArray view(Pass pass, Slice slice, INDArray flat) {
        boolean repeated = slice.rowStride() == 0;
        long stride = repeated ? flat.length() : slice.rowStride();
        long row = slice.offset() / stride;
        long column = slice.offset() % stride;
        return flat.reshape('c', flat.length() / stride, stride)
                .get(
                        interval(row, row + (repeated ? 1 : pass.rows())),
                        interval(column, column + (slice.columnStride() == 0 ? 1 : pass.width())));
    }
}
