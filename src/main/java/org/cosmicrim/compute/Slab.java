package org.cosmicrim.compute;

import java.util.List;

/**
 * Some sheets of z from a periodic grid, which may wrap round it. It copies, off the tape, tensors of one plane that lie
 * on that grid or on one that is coarser by a factor that divides the slab's ends.
 */
public record Slab(Grid whole, int from, int depth) {
    public Slab widened(int halo) {
        return new Slab(whole, from - halo, depth + 2 * halo);
    }

    public Grid grid() {
        return new Grid(whole.nx(), whole.ny(), depth);
    }

    /** The shape that a tensor on this slab has on the whole grid. */
    public Shape wholeShape(Tensor part) {
        return new Shape(
                1,
                (int) ((long) part.shape().rows() * whole.nz() / depth),
                part.shape().channels());
    }

    public Tensor cut(Tensor full) {
        Shape shape = full.shape();
        Tensor part = full.workspace()
                .allocate(new Shape(1, (int) ((long) shape.rows() * depth / whole.nz()), shape.channels()));
        for (int done = 0; done < depth; ) {
            int first = Math.floorMod(from + done, whole.nz());
            int count = Math.min(depth - done, whole.nz() - first);
            copy(full, floats(full, first), part, floats(full, done), floats(full, count));
            done += count;
        }
        return part;
    }

    /** Copies what a tensor on this slab holds of a narrower one, which must not wrap, to its place in the whole. */
    public void paste(Tensor part, Slab core, Tensor full) {
        copy(part, floats(full, core.from - from), full, floats(full, core.from), floats(full, core.depth));
    }

    private int floats(Tensor full, int sheets) {
        return (int) ((long) full.shape().size() * sheets / whole.nz());
    }

    private static void copy(Tensor source, int start, Tensor target, int at, int count) {
        source.engine()
                .pointwise(new Pass(
                        List.of(new Pass.Step(Pass.Operation.LOAD, 0, 0)),
                        List.of(0),
                        List.of(),
                        List.of(new Pass.Slice(source.buffer(), start, 1, 1)),
                        List.of(new Pass.Slice(target.buffer(), at, 1, 1)),
                        count,
                        1));
    }
}
