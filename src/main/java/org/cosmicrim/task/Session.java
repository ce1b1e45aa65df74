package org.cosmicrim.task;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.EngineChoice;
import org.cosmicrim.compute.Resident;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.Growth;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.forward.Lpt;
import org.jspecify.annotations.Nullable;

/**
 * An engine, started on first use, and what has been prepared on it for the latest box. Tasks take turns, and a series
 * of them on like boxes builds its tables and loads its weights once.
 */
public final class Session implements AutoCloseable {
    private static final Map<EngineChoice, Session> SHARED = new ConcurrentHashMap<>();

    private record Prepared(Object key, Resident<?> resident) {}

    private final EngineChoice choice;
    private final Map<Class<?>, Prepared> prepared = new HashMap<>();
    private @Nullable Workspace workspace;
    private @Nullable Box box;
    private boolean limitationReported;

    public Session(EngineChoice choice) {
        this.choice = choice;
    }

    /** A session that lasts as long as the process, for callers such as Fiji that come back. */
    public static Session shared(EngineChoice choice) {
        return SHARED.computeIfAbsent(choice, Session::new);
    }

    public synchronized <T> T run(Task<T> task, Progress progress) {
        if (!limitationReported && progress != Progress.SILENT) {
            limitationReported = true;
            workspace().engine().getLimitation().ifPresent(progress::note);
        }
        try {
            return workspace().tidily(() -> task.perform(this, progress));
        } catch (OutOfMemoryError e) {
            forget();
            throw new BadInputException(
                    "out of memory (" + e.getMessage()
                            + "); use a smaller box, or give the engine more memory (-Xmx on a CPU)",
                    e);
        }
    }

    public synchronized Workspace workspace() {
        if (workspace == null) {
            workspace = new Workspace(choice.start());
        }
        return workspace;
    }

    boolean fits(Box box, int floatsPerCell) {
        return bytes(box, floatsPerCell) <= workspace().engine().capacity();
    }

    private static double bytes(Box box, int floatsPerCell) {
        return (double) Float.BYTES * floatsPerCell * box.grid().cells();
    }

    /** Turns to a box, having checked that work needing so many floats for each cell will fit. */
    Fourier fourier(Box newBox, int floatsPerCell) {
        if (!fits(newBox, floatsPerCell)) {
            double needed = bytes(newBox, floatsPerCell);
            long capacity = workspace().engine().capacity();
            int side = (int) Math.cbrt(capacity / (double) (Float.BYTES * floatsPerCell)) / 4 * 4;
            throw new BadInputException("a grid of " + newBox.grid() + " needs about " + Numbers.brief(needed / 1e9)
                    + " GB and the engine has " + Numbers.brief(capacity / 1e9) + " GB, enough for " + side
                    + "^3; use a smaller box, or give it more memory (-Xmx on a CPU)");
        }
        if (!newBox.equals(box)) {
            forget();
            box = newBox;
        }
        return prepared(Fourier.class, newBox, () -> new Fourier(workspace(), newBox));
    }

    /** 2LPT to the data's redshift, in their space. */
    Lpt lpt(Fourier fourier, Description data) {
        Cosmology cosmology = data.cosmologyOrDefault();
        double redshift = data.redshiftOrZero();
        Axis lineOfSight = data.distortion().lineOfSight();
        return prepared(
                Lpt.class,
                List.of(cosmology, redshift, Optional.ofNullable(lineOfSight)),
                () -> new Lpt(fourier, Growth.at(cosmology, redshift), lineOfSight));
    }

    /** The user's table if there is one, otherwise the Eisenstein-Hu spectrum of the data's cosmology. */
    LinearPower linearPower(@Nullable LinearPower table, Description data) {
        Cosmology cosmology = data.cosmologyOrDefault();
        if (table == null) {
            return prepared(LinearPower.class, cosmology, () -> LinearPower.of(cosmology));
        }
        double allowed = data.cosmology() == null ? 0.25 : 0.1;
        if (Math.abs(table.grownIn(cosmology).sigma8() / cosmology.sigma8() - 1) > allowed) {
            throw new BadInputException("the power table has sigma8 = " + Numbers.brief(table.sigma8()) + " where "
                    + Numbers.brief(cosmology.sigma8())
                    + " is expected; give the linear power at z = 0 with k in h/Mpc, out to k = 1 or more");
        }
        return table.grownIn(cosmology);
    }

    /** Keeps one value of each type. The key must hold all that the value is made from, the box aside. */
    <T> T prepared(Class<T> type, Object key, Supplier<T> make) {
        Prepared held = prepared.get(type);
        if (held == null || !held.key().equals(key)) {
            if (held != null) {
                prepared.remove(type);
                held.resident().close();
                workspace().trim();
            }
            held = new Prepared(key, new Resident<>(workspace(), make));
            prepared.put(type, held);
        }
        return type.cast(held.resident().value());
    }

    private void forget() {
        prepared.values().forEach(held -> held.resident().close());
        prepared.clear();
        box = null;
        if (workspace != null) {
            workspace.trim();
        }
    }

    @Override
    public synchronized void close() {
        forget();
        if (workspace != null) {
            workspace.close();
            workspace = null;
        }
    }
}
