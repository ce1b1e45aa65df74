package org.cosmicrim.compute;

import java.util.function.Supplier;

/** A value whose tensors outlive the scope that it was made in, until it is closed. */
public final class Resident<T> implements AutoCloseable {
    private final Scope scope;
    private final T value;

    public Resident(Workspace workspace, Supplier<T> make) {
        scope = workspace.scope();
        try {
            value = make.get();
        } catch (RuntimeException | Error e) {
            scope.close();
            throw e;
        }
        scope.leave();
    }

    public T value() {
        return value;
    }

    void hold(Pool.Lease lease) {
        scope.hold(lease);
    }

    @Override
    public void close() {
        scope.close();
    }
}
