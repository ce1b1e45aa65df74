package org.cosmicrim.task;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Installation;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Dataset;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.io.Staging;
import org.jspecify.annotations.Nullable;

/**
 * Reconstructs many files on one engine. While one is computed, the next is read and the last is written. A bad file
 * costs only its own result, and each output carries a fingerprint by which a later run knows it to be finished.
 */
public final class Batch {
    private static final double MOST_GROWTH = 1.25;

    /**
     * What is done to each input. {@code read} runs on a thread of its own. {@code fingerprint} must change whenever the
     * {@code settings} do, and {@code command} gives the line for an output's history.
     */
    public record Recipe(
            Function<Path, Halos> read, MethodSettings settings, String fingerprint, Function<Path, String> command) {}

    /** Hears of each job, on the thread that runs the batch. */
    public interface Listener {
        /** The field is on disk, from this run or an earlier one. The session is free for other tasks. */
        void done(BatchPlan.Job job, Volume field);

        void failed(BatchPlan.Job job, String complaint);
    }

    /** {@code failed} has the complaint about each job that failed. */
    public record Outcome(int written, int skipped, Map<BatchPlan.Job, String> failed) {}

    private record Loaded(
            Halos halos, String mark, @Nullable Volume finished) {}

    private record Result(Volume field, boolean isNew) {}

    private final List<BatchPlan.Job> jobs;
    private final Recipe recipe;
    private final boolean skipsFinished;
    private final Instant started = Instant.now();
    private long usualBytes;

    public Batch(BatchPlan plan, Recipe recipe, boolean skipsFinished) {
        this.jobs = plan.jobs();
        this.recipe = recipe;
        this.skipsFinished = skipsFinished;
    }

    /** With several jobs, progress counts jobs and each note starts with its input's name. */
    public Outcome run(Session session, Progress progress, Listener listener) {
        ExecutorService reader = Executors.newSingleThreadExecutor();
        ExecutorService writer = Executors.newSingleThreadExecutor();
        Tally tally = new Tally(progress, listener);
        try {
            IntFunction<CompletableFuture<Loaded>> load = i -> i < jobs.size()
                    ? CompletableFuture.supplyAsync(() -> load(jobs.get(i)), reader)
                    : new CompletableFuture<>();
            CompletableFuture<Loaded> next = load.apply(0);
            if (!jobs.isEmpty() && Files.exists(jobs.get(0).input())) {
                session.workspace(); // starts the engine while the first file is read
            }
            Runnable settleLast = () -> {};
            for (int i = 0; i < jobs.size(); i++) {
                BatchPlan.Job job = jobs.get(i);
                CompletableFuture<Loaded> current = next;
                next = load.apply(i + 1);
                Progress own = jobs.size() == 1 ? progress : named(progress, i);
                if (current.handle((loaded, fault) -> fault == null).join()) {
                    session.workspace(); // an engine's failure is not the file's fault, and ends the batch
                }
                CompletableFuture<Result> result =
                        current.thenCompose(loaded -> compute(session, own, job, loaded, writer));
                settleLast.run();
                settleLast = () -> tally.settle(job, result);
                if (jobs.size() > 1) {
                    progress.advance(i + 1, jobs.size());
                }
            }
            settleLast.run();
            return new Outcome(tally.written, tally.skipped, tally.failed);
        } finally {
            reader.shutdown();
            writer.shutdown();
        }
    }

    private Loaded load(BatchPlan.Job job) {
        job.files().forEach(file -> Staging.tidy(file, started));
        Halos halos = BadInputException.naming(job.input(), () -> recipe.read().apply(job.input()));
        String mark = " # fingerprint "
                + new Fingerprint()
                        .add(Installation.version())
                        .add(recipe.fingerprint())
                        .add(halos)
                        .hex();
        return new Loaded(halos, mark, skipsFinished ? finished(job, mark) : null);
    }

    /** The field, if all the job's files can be read to their ends and bear the mark. */
    private static @Nullable Volume finished(BatchPlan.Job job, String mark) {
        try {
            List<Dataset> written =
                    job.files().stream().map(file -> DataFiles.read(file, null)).toList();
            boolean marked = written.stream()
                    .map(data -> data.description().history())
                    .allMatch(steps ->
                            !steps.isEmpty() && steps.get(steps.size() - 1).endsWith(mark));
            return marked && written.get(0) instanceof Volume field ? field : null;
        } catch (BadInputException missingOrDamaged) {
            return null;
        }
    }

    private CompletableFuture<Result> compute(
            Session session, Progress progress, BatchPlan.Job job, Loaded loaded, ExecutorService writer) {
        if (loaded.finished() != null) {
            return CompletableFuture.completedFuture(new Result(loaded.finished(), false));
        }
        // BAO fits of shifted catalogues assume one smoothing and weighting for all mocks, so those are not tuned.
        MethodSettings settings = job.shifted() ? recipe.settings().withoutTuning() : recipe.settings();
        Halos halos = loaded.halos();
        String signature = recipe.command().apply(job.input()) + loaded.mark();
        return BadInputException.naming(job.input(), () -> {
            ShiftCatalogue.Shifted shifted = job.shifted()
                    ? session.run(new ShiftCatalogue(halos, settings.power(), settings.standard()), progress)
                    : null;
            Volume field = session.run(new Reconstruct(halos, settings, false), progress)
                    .field();
            synchronized (session) {
                limitSpareMemory(session.workspace());
            }
            return CompletableFuture.supplyAsync(
                    () -> {
                        if (shifted != null) {
                            write(shifted.halos(), job.shiftedHalos(), signature);
                            write(shifted.lattice(), job.shiftedLattice(), signature);
                        }
                        Volume signed = field.described(field.description().after(signature));
                        Staging.write(job.output(), staged -> DataFiles.write(signed, staged));
                        return new Result(signed, true);
                    },
                    writer);
        });
    }

    /** Buffers are kept for reuse by size, so catalogues that all differ in length would pile them up. */
    private void limitSpareMemory(Workspace workspace) {
        if (usualBytes == 0) {
            usualBytes = workspace.bytes();
        } else if (workspace.bytes() > MOST_GROWTH * usualBytes) {
            workspace.trim();
            usualBytes = 0;
        }
    }

    private static void write(Catalogue catalogue, Path file, String signature) {
        Catalogue signed = catalogue.described(catalogue.description().after(signature));
        Staging.write(file, staged -> DataFiles.write(signed, staged));
    }

    private Progress named(Progress progress, int index) {
        return new Progress() {
            @Override
            public void advance(int done, int total) {
                progress.advance(index, jobs.size()); // so that the batch can be cancelled in mid-job
            }

            @Override
            public void note(String message) {
                progress.note(jobs.get(index).input() + ": " + message);
            }
        };
    }

    /** Waits for each job's result in turn, and reports it. */
    private final class Tally {
        private final Progress progress;
        private final Listener listener;
        private final Map<BatchPlan.Job, String> failed = new LinkedHashMap<>();
        private int written;
        private int skipped;

        Tally(Progress progress, Listener listener) {
            this.progress = progress;
            this.listener = listener;
        }

        void settle(BatchPlan.Job job, CompletableFuture<Result> pending) {
            String count =
                    jobs.size() == 1 ? "" : " (" + (written + skipped + failed.size() + 1) + " of " + jobs.size() + ")";
            Result result;
            try {
                result = pending.join();
            } catch (CompletionException e) {
                String complaint = complaint(job, Objects.requireNonNull(e.getCause()))
                        + (Files.exists(job.output()) ? " (" + job.output() + " is left from an earlier run)" : "");
                failed.put(job, complaint);
                listener.failed(job, complaint);
                return;
            }
            if (result.isNew()) {
                written++;
                progress.note(
                        "wrote " + job.files().stream().map(Path::toString).collect(Collectors.joining(", ")) + count);
            } else {
                skipped++;
                progress.note("skipped " + job.output() + ", which is finished" + count);
            }
            listener.done(job, result.field());
        }
    }

    /** Describes one job's failure. A cancellation, or an error of the virtual machine, is thrown again and ends the batch. */
    private static String complaint(BatchPlan.Job job, Throwable fault) {
        if (fault instanceof BadInputException) {
            return String.valueOf(fault.getMessage());
        }
        if (fault instanceof OutOfMemoryError) {
            return job.input() + ": out of memory; give Java more (-Xmx)";
        }
        if (fault instanceof CancellationException cancellation) {
            throw cancellation;
        }
        if (fault instanceof Error error && !(fault instanceof StackOverflowError)) {
            throw error;
        }
        return job.input() + ": failed with " + fault
                + Arrays.stream(fault.getStackTrace())
                        .limit(1)
                        .map(frame -> " at " + frame)
                        .collect(Collectors.joining())
                + "; please report this";
    }
}
