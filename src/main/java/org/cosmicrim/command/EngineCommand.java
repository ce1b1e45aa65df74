package org.cosmicrim.command;

import java.io.File;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.EngineChoice;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.io.PowerTables;
import org.cosmicrim.task.Session;
import org.cosmicrim.task.Task;
import org.jspecify.annotations.Nullable;
import org.scijava.plugin.Parameter;

/** A command that runs tasks. The engine stays started, so later commands are faster than the first. */
public abstract class EngineCommand extends CosmicCommand {
    @Parameter(
            label = "Engine",
            description = "Where to compute. auto takes the fastest that works.",
            choices = {AUTO, "nd4j", "cuda"},
            required = false,
            persist = false)
    public String engine = AUTO;

    @Override
    protected final void execute() {
        Session session = Session.shared(choice(EngineChoice.class, engine));
        session.workspace(); // an engine's failure is not an image's fault
        execute(session);
    }

    abstract void execute(Session session);

    /** Runs one of several tasks, counted from 0, unless the command has been cancelled. */
    <T> T perform(Session session, Task<T> task, int part, int parts) {
        Progress progress = progress(part, parts);
        progress.advance(0, 1);
        return session.run(task, progress);
    }

    <T> T perform(Session session, Task<T> task) {
        return perform(session, task, 0, 1);
    }

    static @Nullable LinearPower powerTable(@Nullable File file) {
        return file == null ? null : PowerTables.read(file.toPath());
    }
}
