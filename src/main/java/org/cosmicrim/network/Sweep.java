package org.cosmicrim.network;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Resident;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Slab;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;

/**
 * How a cell's layers cover the grid: whole, or {@code depth} sheets of z at a time, so that what lies between them never
 * exists for the whole box. Slabs give the same result, but are not for training. {@code pulse} runs between pieces of work.
 */
public record Sweep(int depth, Runnable pulse) {
    /** A depth for running whole on any grid. */
    public static final int WHOLE = Integer.MAX_VALUE;

    public static final Sweep SILENT = new Sweep(WHOLE, () -> {});

    /** Layers, from tensors on a grid, or on its halved one, to others. */
    interface Layers {
        List<Tensor> apply(Grid grid, List<Tensor> inputs);
    }

    /** For the halved grid with twice the channels, in the same memory. */
    Sweep coarser() {
        return new Sweep((int) Math.min(WHOLE, 2L * depth), pulse);
    }

    /**
     * An output depends on the inputs within {@code reach} cells, an even number no greater than the depth. In slabs,
     * outputs take the memory of inputs of their shape, so nothing else may need the inputs.
     */
    List<Tensor> run(Grid grid, int reach, List<Tensor> inputs, Layers layers) {
        Workspace workspace = inputs.get(0).workspace();
        pulse.run();
        return workspace.allScoped(
                () -> depth >= grid.nz() ? layers.apply(grid, inputs) : inSlabs(grid, reach, inputs, layers));
    }

    /** One slab's outputs, which wait until its neighbours have read the inputs that they will overwrite. */
    private record Piece(Slab core, Slab padded, Resident<List<Tensor>> outputs) {
        void pasteInto(List<Tensor> whole) {
            IntStream.range(0, whole.size())
                    .forEach(i -> padded.paste(outputs.value().get(i), core, whole.get(i)));
            outputs.close();
        }
    }

    private List<Tensor> inSlabs(Grid grid, int reach, List<Tensor> inputs, Layers layers) {
        Workspace workspace = inputs.get(0).workspace();
        IntFunction<Piece> compute = from -> {
            pulse.run();
            Slab core = new Slab(grid, from, Math.min(depth, grid.nz() - from));
            Slab padded = core.widened(reach);
            Resident<List<Tensor>> outputs = new Resident<>(
                    workspace,
                    () -> workspace.allScoped(() -> layers.apply(
                            padded.grid(), inputs.stream().map(padded::cut).toList())));
            workspace.whenScopeCloses(outputs::close);
            return new Piece(core, padded, outputs);
        };
        Piece first = compute.apply(0);
        List<Tensor> whole = places(first, inputs);
        Piece waiting = compute.apply(depth);
        for (int from = 2 * depth; from < grid.nz(); from += depth) {
            Piece next = compute.apply(from);
            waiting.pasteInto(whole);
            waiting = next;
        }
        waiting.pasteInto(whole);
        first.pasteInto(whole);
        return whole;
    }

    private static List<Tensor> places(Piece piece, List<Tensor> inputs) {
        List<Tensor> spare = new ArrayList<>(inputs);
        List<Tensor> places = new ArrayList<>();
        for (Tensor output : piece.outputs().value()) {
            Shape shape = piece.padded().wholeShape(output);
            Tensor place = spare.stream()
                    .filter(input -> input.shape().equals(shape))
                    .findFirst()
                    .orElseGet(() -> output.workspace().allocate(shape));
            spare.remove(place);
            places.add(place);
        }
        return places;
    }
}
