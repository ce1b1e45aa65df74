package org.cosmicrim.compute;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Owns the tensors made while it is the innermost open scope, and frees them when it closes. */
public final class Scope implements AutoCloseable {
    private final Workspace workspace;
    private final @Nullable Scope outer;
    private final List<Pool.Lease> leases = new ArrayList<>();
    private final List<Runnable> onClose = new ArrayList<>();

    Scope(Workspace workspace, @Nullable Scope outer) {
        this.workspace = workspace;
        this.outer = outer;
    }

    /** Lets the tensor outlive this scope, until the enclosing one closes. */
    public Tensor keep(Tensor tensor) {
        Objects.requireNonNull(outer).hold(tensor.lease);
        return tensor;
    }

    void hold(Pool.Lease lease) {
        lease.hold();
        leases.add(lease);
    }

    void drop(Pool.Lease lease) {
        if (leases.remove(lease)) {
            lease.release();
        }
    }

    void whenClosed(Runnable action) {
        onClose.add(action);
    }

    /** Stops collecting new tensors, but goes on holding those it has. */
    void leave() {
        workspace.left(this, outer);
    }

    @Override
    public void close() {
        leave();
        onClose.forEach(Runnable::run);
        onClose.clear();
        leases.forEach(Pool.Lease::release);
        leases.clear();
    }
}
