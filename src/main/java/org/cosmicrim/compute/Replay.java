package org.cosmicrim.compute;

import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Work that is repeated on the same input tensors. An engine that can record does so on the second run, and from then
 * on replays the kernels without the host. So the work must not read or write tensors from the host, and whatever
 * changes between runs must be in a tensor. A result is valid until the next run, or until the scope that made this
 * closes.
 */
public final class Replay<T> {
    private final Workspace workspace;
    private final Supplier<T> work;
    private @Nullable Resident<T> result;
    private Engine.@Nullable Recording recording;

    public Replay(Workspace workspace, Supplier<T> work) {
        this.workspace = workspace;
        this.work = work;
        workspace.whenScopeCloses(this::discard);
    }

    public T run() {
        if (recording == null) {
            boolean records = isRecordedNext();
            discard();
            if (records) {
                List<Pool.Lease> scratch = workspace.pool.reserve(
                        () -> recording = workspace.engine().record(this::runDirectly));
                scratch.forEach(Objects.requireNonNull(result)::hold);
            } else {
                runDirectly();
            }
        }
        if (recording != null) {
            recording.play();
        }
        return Objects.requireNonNull(result).value();
    }

    /** A recording keeps all the memory that it used, so none is made where memory is getting short. */
    public boolean isRecordedNext() {
        Engine engine = workspace.engine();
        return recording == null && result != null && engine.records() && workspace.bytes() < engine.capacity() / 3;
    }

    private void runDirectly() {
        result = new Resident<>(workspace, work);
    }

    private void discard() {
        if (recording != null) {
            recording.close();
            recording = null;
        }
        if (result != null) {
            result.close();
            result = null;
        }
    }
}
