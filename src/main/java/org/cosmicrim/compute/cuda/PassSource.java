package org.cosmicrim.compute.cuda;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Pass;
import org.cosmicrim.compute.Pass.Slice;
import org.cosmicrim.compute.Pass.Step;

/**
 * The CUDA C++ of a pointwise pass. It holds all that the code depends on and nothing else, so it is also the key
 * under which the compiled kernel is kept. A thread takes {@code lanes} elements. If it {@code
 * interleaves}, its outputs are all the channels of one tensor, which it stores four at a time.
 */
public record PassSource(
        List<Step> steps,
        List<Integer> results,
        int constants,
        List<Strides> inputs,
        List<Strides> outputs,
        int width,
        int lanes,
        boolean interleaves) {
    public record Strides(int row, int column) {}

    public static PassSource of(Pass pass) {
        List<Slice> slices = new ArrayList<>(pass.inputs());
        slices.addAll(pass.outputs());
        int width = pass.width();
        int channels = pass.outputs().size();
        boolean byFours = width % 4 == 0
                || ((long) pass.rows() * width % 4 == 0
                        && slices.stream()
                                .allMatch(s -> s.columnStride() == 0 || (s.isDense(width) && s.offset() % 4 == 0)));
        return new PassSource(
                pass.steps(),
                pass.results(),
                pass.constants().size(),
                strides(pass.inputs()),
                strides(pass.outputs()),
                width,
                byFours ? 4 : 1,
                width == 1
                        && channels % 4 == 0
                        && IntStream.range(0, channels)
                                .allMatch(i -> pass.outputs()
                                        .get(i)
                                        .equals(new Slice(pass.outputs().get(0).buffer(), i, channels, 1))));
    }

    private static List<Strides> strides(List<Slice> slices) {
        return slices.stream()
                .map(slice -> new Strides(slice.rowStride(), slice.columnStride()))
                .toList();
    }

    /** Defines {@code pass(threads, inputs…, outputs…, constants…)}. */
    public String text() {
        StringBuilder code = new StringBuilder();
        code.append("struct __align__(" + 4 * lanes + ") Lanes { float at[" + lanes + "]; };\n");
        code.append("extern \"C\" __global__ void pass(unsigned threads");
        IntStream.range(0, inputs.size()).forEach(i -> code.append(", const float* in" + i));
        IntStream.range(0, outputs.size()).forEach(i -> code.append(", float* out" + i));
        IntStream.range(0, constants).forEach(i -> code.append(", float constant" + i));
        code.append(
                ") {\n  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x, e = thread * " + lanes + ";\n");
        code.append("  if (thread >= threads) return;\n");
        for (int i = 0; i < inputs.size(); i++) {
            code.append(
                    inputs.get(i).column() == 0
                            ? "  const float x" + i + " = *in" + i + ";\n"
                            : "  const Lanes x" + i + " = *(const Lanes*)(in" + i + " + " + offset(inputs.get(i))
                                    + ");\n");
        }
        IntStream.range(0, outputs.size()).forEach(i -> code.append("  Lanes y" + i + ";\n"));
        code.append("#pragma unroll\n  for (int lane = 0; lane < " + lanes + "; lane++) {\n");
        for (int s = 0; s < steps.size(); s++) {
            code.append("    const float v" + s + " = " + expression(steps.get(s)) + ";\n");
        }
        IntStream.range(0, outputs.size())
                .forEach(i -> code.append("    y" + i + ".at[lane] = v" + results.get(i) + ";\n"));
        code.append("  }\n");
        for (int i = 0; i < outputs.size(); i += interleaves ? 4 : 1) {
            String place = "(out" + i + " + " + offset(outputs.get(i)) + ") = ";
            code.append(
                    interleaves
                            ? "  *(float4*)" + place
                                    + "make_float4(y%s.at[0], y%s.at[0], y%s.at[0], y%s.at[0]);\n"
                                            .formatted(i, i + 1, i + 2, i + 3)
                            : "  *(Lanes*)" + place + "y" + i + ";\n");
        }
        return code.append("}\n").toString();
    }

    private String offset(Strides strides) {
        return strides.row() == width ? "e" : "(e / " + width + " * " + strides.row() + " + e % " + width + ")";
    }

    private String expression(Step step) {
        String a = "v" + step.a();
        String b = "v" + step.b();
        return switch (step.operation()) {
            case LOAD -> "x" + step.a() + (inputs.get(step.a()).column() == 0 ? "" : ".at[lane]");
            case CONSTANT -> "constant" + step.a();
            case ADD -> a + " + " + b;
            case SUBTRACT -> a + " - " + b;
            case MULTIPLY -> a + " * " + b;
            case DIVIDE -> a + " / " + b;
            case MAX -> "fmaxf(" + a + ", " + b + ")";
            case ABOVE -> a + " > " + b;
            case TANH -> "tanhf(" + a + ")";
            case SQRT -> "sqrtf(" + a + ")";
            case LOG -> "logf(" + a + ")";
            case SIN -> "sinf(" + a + ")";
        };
    }
}
