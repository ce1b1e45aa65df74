package org.cosmicrim.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.Words;
import org.cosmicrim.compute.Buffer;
import org.cosmicrim.compute.Convolutions;
import org.cosmicrim.compute.Engine;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Groups;
import org.cosmicrim.compute.Multipliers;
import org.cosmicrim.compute.Pass;
import org.cosmicrim.compute.Points;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Tensor;

/** An engine that computes nothing, and writes down what it is asked for. It knows only the kernels that cells use. */
final class Tracer implements Engine {
    /** What a buffer holds: values from the host, or the result of a line. */
    private static final class Symbol implements Buffer {
        private float[] values = {};
        private int line = -1;

        @Override
        public void write(int at, float[] written, int from, int count) {
            values = Arrays.copyOf(values, at + count);
            System.arraycopy(written, from, values, at, count);
            line = -1;
        }

        @Override
        public void read(float[] target) {
            throw new UnsupportedOperationException("a trace has no values");
        }

        @Override
        public void close() {}
    }

    private final List<String> lines = new ArrayList<>();

    List<String> lines() {
        return List.copyOf(lines);
    }

    /** Makes the tensor the result of a new line. */
    void define(Tensor tensor, Object... words) {
        ((Symbol) tensor.buffer()).line = add(words);
    }

    int add(Object... words) {
        lines.add(Arrays.stream(words).map(String::valueOf).collect(Collectors.joining(" ")));
        return lines.size() - 1;
    }

    int line(Tensor tensor) {
        return line(tensor.buffer());
    }

    private int line(Buffer buffer) {
        Symbol symbol = (Symbol) buffer;
        if (symbol.line < 0) {
            float[] values = symbol.values;
            symbol.line = add(Stream.concat(
                            Stream.of("table"),
                            IntStream.range(0, values.length).mapToObj(i -> values[i]))
                    .toArray());
        }
        return symbol.line;
    }

    @Override
    public void pointwise(Pass pass) {
        List<Integer> values = new ArrayList<>();
        for (Pass.Step step : pass.steps()) {
            values.add(
                    switch (step.operation()) {
                        case LOAD -> load(pass, pass.inputs().get(step.a()));
                        case CONSTANT -> add("constant", pass.constants().get(step.a()));
                        default -> add(Words.of(step.operation()), values.get(step.a()), values.get(step.b()));
                    });
        }
        int full = load(
                pass,
                pass.inputs().stream()
                        .filter(slice -> slice.rowStride() > 0)
                        .findFirst()
                        .orElseThrow());
        Map<Buffer, List<Object>> joins = new LinkedHashMap<>();
        for (int i = 0; i < pass.outputs().size(); i++) {
            int step = pass.results().get(i);
            boolean constant = pass.steps().get(step).operation() == Pass.Operation.CONSTANT;
            joins.computeIfAbsent(pass.outputs().get(i).buffer(), buffer -> new ArrayList<>(List.of("join")))
                    .add(constant ? add("spread", values.get(step), full) : values.get(step));
        }
        joins.forEach((buffer, words) -> ((Symbol) buffer).line = add(words.toArray()));
    }

    private int load(Pass pass, Pass.Slice slice) {
        int line = line(slice.buffer());
        return slice.rowStride() == 0
                ? add("row", line, slice.offset(), pass.width())
                : add("channels", line, pass.rows(), slice.rowStride(), slice.offset(), pass.width());
    }

    @Override
    public void lookUp(Tensor knots, Tensor coordinates, Tensor values) {
        throw untraced();
    }

    @Override
    public void convolve(Grid grid, Tensor input, Tensor kernel, boolean transposed, Tensor output) {
        Shape shape = kernel.shape();
        define(
                output,
                "convolve",
                line(input),
                line(kernel),
                grid.nz(),
                grid.ny(),
                grid.nx(),
                Convolutions.side(kernel),
                shape.rows(),
                shape.channels());
    }

    @Override
    public void fold(Grid fine, Tensor input, boolean back, Tensor output) {
        define(
                output,
                back ? "unfold" : "fold",
                line(input),
                fine.nz() / 2,
                fine.ny() / 2,
                fine.nx() / 2,
                input.shape().size() / fine.cells());
    }

    @Override
    public void sumRows(Tensor values, Tensor sums) {
        throw untraced();
    }

    @Override
    public void bin(Tensor values, Tensor coordinates, Tensor knots) {
        define(knots, "scatter", line(values), line(coordinates), knots.shape().size());
    }

    @Override
    public void synthesise(Multipliers multipliers, Tensor spectrum, Tensor fields) {
        throw untraced();
    }

    @Override
    public void analyse(Multipliers multipliers, Tensor fields, Tensor spectrum) {
        throw untraced();
    }

    @Override
    public void paint(Points points, Tensor weights, Tensor fields) {
        throw untraced();
    }

    @Override
    public void read(Points points, Tensor fields, Tensor values) {
        throw untraced();
    }

    @Override
    public void readWithSlopes(Points points, Tensor fields, Tensor weights, Tensor values, Tensor slopes) {
        throw untraced();
    }

    @Override
    public void solvePoisson(Grid grid, Tensor field) {
        throw untraced();
    }

    @Override
    public void differentiate(Grid grid, Tensor fields, Tensor slopes) {
        throw untraced();
    }

    @Override
    public void readGradient(Points points, Tensor field, Tensor gradients) {
        throw untraced();
    }

    @Override
    public void kernelGradient(Grid grid, Tensor input, Tensor outputGradient, Tensor kernelGradient) {
        throw untraced();
    }

    @Override
    public void multiplyOut(Grid grid, Tensor factors, Tensor planes) {
        throw untraced();
    }

    @Override
    public Groups groups(Groups.Linking linking, Tensor positions, Tensor rates) {
        throw untraced();
    }

    private static UnsupportedOperationException untraced() {
        return new UnsupportedOperationException("no cell uses this kernel");
    }

    @Override
    public String description() {
        return "a trace";
    }

    @Override
    public long capacity() {
        return Long.MAX_VALUE;
    }

    @Override
    public Buffer allocate(int floats) {
        return new Symbol();
    }

    @Override
    public void close() {}
}
