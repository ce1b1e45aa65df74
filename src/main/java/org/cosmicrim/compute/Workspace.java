package org.cosmicrim.compute;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An engine with its memory: where tensors are made. It serves one thread at a time. */
public final class Workspace implements AutoCloseable {
    private final Engine engine;
    private final Scope root;
    private Scope innermost;
    final Pool pool;

    /** The tape that operators write to, if any. */
    @Nullable
    Tape tape;

    public Workspace(Engine engine) {
        this.engine = engine;
        pool = new Pool(engine);
        root = new Scope(this, null);
        innermost = root;
    }

    public Engine engine() {
        return engine;
    }

    public Scope scope() {
        innermost = new Scope(this, innermost);
        return innermost;
    }

    /** Runs the work and frees every tensor that it made, but for its result. */
    public Tensor scoped(Supplier<Tensor> work) {
        try (Scope scope = scope()) {
            return scope.keep(work.get());
        }
    }

    /** The same, for several results. */
    public List<Tensor> allScoped(Supplier<List<Tensor>> work) {
        try (Scope scope = scope()) {
            return work.get().stream().map(scope::keep).toList();
        }
    }

    /** Runs work whose result is on the host, and frees every tensor that it made. */
    public <T> T tidily(Supplier<T> work) {
        Scope scope = scope();
        try (scope) {
            return work.get();
        }
    }

    /** Runs the action when the scope that is now innermost closes. */
    public void whenScopeCloses(Runnable action) {
        innermost.whenClosed(action);
    }

    /** Lets go of a tensor of the innermost scope ahead of that scope's end. */
    public void discard(Tensor tensor) {
        innermost.drop(tensor.lease);
    }

    /** A tensor whose contents are undefined until written. */
    public Tensor allocate(Shape shape) {
        Pool.Lease lease = pool.lease(shape.size());
        innermost.hold(lease);
        return new Tensor(this, shape, lease);
    }

    public Tensor upload(Shape shape, float... values) {
        Tensor tensor = allocate(shape);
        tensor.write(values);
        return tensor;
    }

    public Tensor column(float... values) {
        return upload(Shape.column(values.length), values);
    }

    public Tensor filled(Shape shape, double value) {
        Tensor tensor = allocate(shape);
        Pointwise.assign(List.of(tensor), List.of(Term.of(value)));
        return tensor;
    }

    /** Bytes taken from the engine, whether in use or kept for reuse. */
    public long bytes() {
        return pool.bytes();
    }

    /** Gives the memory kept for reuse back to the engine. */
    public void trim() {
        pool.freeIdle(0);
    }

    /** The same if that memory is the Java heap's. A GPU's is slow to give back, and in nobody's way. */
    public void spareHeap() {
        if (engine.sharesHeap()) {
            trim();
        }
    }

    void left(Scope scope, @Nullable Scope outer) {
        if (innermost == scope && outer != null) {
            innermost = outer;
        }
    }

    /** Notes an operator's adjoint, if a tape is running and tracks one of the inputs. */
    void onTape(List<Tensor> inputs, List<Tensor> outputs, List<Tensor> saved, Consumer<Tape> adjoint) {
        if (tape != null && inputs.stream().anyMatch(tape::tracks)) {
            tape.note(outputs, saved, adjoint);
        }
    }

    @Override
    public void close() {
        root.close();
        trim();
        engine.close();
    }
}
