package org.cosmicrim.compute;

import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Floats in an engine's memory. A tensor lives until the {@link Scope} that it was made in closes. */
public final class Tensor implements Term {
    private final Workspace workspace;
    private final Shape shape;
    final Pool.Lease lease;

    Tensor(Workspace workspace, Shape shape, Pool.Lease lease) {
        this.workspace = workspace;
        this.shape = shape;
        this.lease = lease;
    }

    public Workspace workspace() {
        return workspace;
    }

    public Shape shape() {
        return shape;
    }

    public Buffer buffer() {
        return lease.buffer();
    }

    Engine engine() {
        return workspace.engine();
    }

    public float[] toArray() {
        float[] values = new float[shape.size()];
        buffer().read(values);
        return values;
    }

    public void write(float... values) {
        if (values.length != shape.size()) {
            throw new IllegalArgumentException(values.length + " values do not fill " + shape);
        }
        write(0, values, 0, values.length);
    }

    /** One of the pieces that together overwrite all of the tensor. */
    public void write(int at, float[] values, int from, int count) {
        Objects.checkFromIndexSize(at, count, shape.size());
        buffer().write(at, values, from, count);
    }

    @Override
    public Tensor evaluate() {
        return this;
    }

    /** Each plane, as an operand. */
    public List<Term> planes() {
        return new Part.Split(this, false, shape.planes()).parts();
    }

    /** The channels in {@code count} equal runs, as operands. */
    public List<Term> chunks(int count) {
        return new Part.Split(this, true, count).parts();
    }

    /** The same memory, which gradients do not pass through. */
    public Tensor detached() {
        return new Tensor(workspace, shape, lease);
    }

    /** The same memory under another shape. */
    public Tensor reshaped(Shape other) {
        if (other.size() != shape.size()) {
            throw new IllegalArgumentException("cannot reshape " + shape + " to " + other);
        }
        return new Tensor(workspace, other, lease).linearIn(this, List.of(), gradient -> gradient.reshaped(shape));
    }

    /** Puts this tensor on the tape as a linear function of the input, whose transpose needs the saved tensors. */
    Tensor linearIn(Tensor input, List<Tensor> saved, UnaryOperator<Tensor> transpose) {
        workspace.onTape(
                List.of(input), List.of(this), saved, tape -> tape.add(input, transpose.apply(tape.total(this))));
        return this;
    }

    void requireShape(Shape expected) {
        if (!shape.equals(expected)) {
            throw new IllegalArgumentException("expected " + expected + " but got " + shape);
        }
    }
}
