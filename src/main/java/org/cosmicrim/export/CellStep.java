package org.cosmicrim.export;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Stack;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.network.Cell;
import org.cosmicrim.network.PaperCell;
import org.cosmicrim.network.Parameters;
import org.cosmicrim.network.Sweep;
import org.cosmicrim.network.UNetCell;
import org.cosmicrim.network.Weights;

/** One step of either cell, as a function from its inputs and state to its outputs and next state. */
public final class CellStep {
    private final Architecture architecture;
    private final Grid grid;
    private final Cell cell;
    private final int number;

    /** Declares the cell's weights. The default cell has a bias for each step, so {@code number}, from 0, picks one. */
    public CellStep(Parameters weights, Architecture architecture, Grid grid, int number) {
        this.architecture = architecture;
        this.grid = grid;
        this.number = number;
        cell = Cell.of(weights, architecture);
    }

    /** The input, then the state. */
    public List<Trace.Port> inputs() {
        int width = architecture.width();
        Grid half = grid.halved();
        return architecture.cell() == Architecture.Kind.PAPER
                ? List.of(
                        new Trace.Port("input", grid, PaperCell.INPUTS),
                        new Trace.Port("h0", grid, width),
                        new Trace.Port("c0", grid, width),
                        new Trace.Port("h1", half, width),
                        new Trace.Port("c1", half, width))
                : List.of(
                        new Trace.Port("input", grid, UNetCell.INPUTS),
                        new Trace.Port("h0", grid, width),
                        new Trace.Port("h1", half, 2 * width),
                        new Trace.Port("h2", half.halved(), 4 * width));
    }

    /** From one tensor for each of the {@link #inputs} to the output, then the next state. */
    public List<Tensor> apply(List<Tensor> inputs) {
        Tensor input = inputs.get(0);
        Cell.Output output = cell.step(
                grid,
                number,
                () -> input.chunks(input.shape().channels()),
                inputs.subList(1, inputs.size()),
                Sweep.SILENT);
        return Stream.concat(Stream.of(Stack.channels(output.channels()).evaluate()), output.state().stream())
                .toList();
    }

    /** Runs the cell's one definition on an engine that only takes notes. */
    public static Trace trace(Map<String, float[]> values, Architecture architecture, Grid grid, int number) {
        Tracer tracer = new Tracer();
        try (Workspace workspace = new Workspace(tracer)) {
            Weights weights = Weights.stored(workspace, values);
            CellStep cell = new CellStep(weights, architecture, grid, number);
            Map<String, float[]> used = new LinkedHashMap<>();
            weights.byName(0).forEach((name, tensor) -> {
                if (!name.startsWith("step") || name.startsWith("step" + number + ".")) {
                    String key = name.replace('_', '-'); // DeepLearning4J parts a layer's name from a weight's by _
                    tracer.define(tensor, "weight", key);
                    used.put(key, Objects.requireNonNull(values.get(name)));
                }
            });
            List<Trace.Port> ports = cell.inputs();
            List<Tensor> inputs = new ArrayList<>();
            int start = 0;
            for (Trace.Port port : ports) {
                inputs.add(workspace.allocate(new Shape(1, port.grid().cells(), port.channels())));
                tracer.define(inputs.get(inputs.size() - 1), "input", start, start + port.size());
                start += port.size();
            }
            List<Tensor> results = cell.apply(inputs);
            List<Trace.Port> outputs = IntStream.range(0, ports.size())
                    .mapToObj(i -> new Trace.Port(
                            i == 0 ? "output" : "next-" + ports.get(i).name(),
                            ports.get(i).grid(),
                            results.get(i).shape().channels()))
                    .toList();
            tracer.add(Stream.concat(
                            Stream.of("join"),
                            results.stream()
                                    .map(result -> tracer.add(
                                            "flatten",
                                            tracer.line(result),
                                            result.shape().size())))
                    .toArray());
            return new Trace(tracer.lines(), ports, outputs, used);
        }
    }
}
