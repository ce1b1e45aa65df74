package org.cosmicrim.task;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Installation;
import org.cosmicrim.Progress;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.OutputGuard;
import org.cosmicrim.io.OutputKind;
import org.cosmicrim.io.SpectraFiles;
import org.cosmicrim.io.SpectraFiles.Spectra;
import org.cosmicrim.io.Staging;
import org.cosmicrim.spectra.Ensemble;

/** Gathers the power of a batch's results, and joins the spectra of its shards. */
public final class BatchSpectra {
    private static final int MOST_NAMED = 10;

    private final BatchPlan plan;
    private final Path file;
    private final List<Ensemble> measured = new ArrayList<>();

    /** {@code named} is the file for the whole batch. */
    public BatchSpectra(BatchPlan plan, Path named, OutputGuard guard) {
        this.plan = plan;
        file = guard.reserve(plan.shard().partOf(named), OutputKind.SPECTRA);
        Staging.tidy(file, Instant.now());
        if (plan.shard().count() > 1) {
            file.toFile().delete(); // if this run is killed, a merge must not take an earlier run's part for its own
        }
    }

    public void add(Session session, BatchPlan.Job job, Volume field) {
        measured.add(
                Ensemble.of(job.position(), job.input().toString(), session.run(new Power(field), Progress.SILENT)));
    }

    /** Returns the file that it wrote. */
    public Path write(Batch.Recipe recipe, Batch.Outcome outcome) {
        String batch = new Fingerprint()
                .add(Installation.version())
                .add(recipe.fingerprint())
                .add(plan.set())
                .hex();
        List<String> failed = outcome.failed().keySet().stream()
                .map(job -> job.input().toString())
                .toList();
        Ensemble all = BadInputException.naming(file, () -> Ensemble.union(measured));
        SpectraFiles.write(
                new Spectra(batch, plan.shard().number(), plan.shard().count(), all, failed), file);
        return file;
    }

    /** What one process would have measured. The parts must be every shard of one batch, each once. */
    public static Spectra merged(List<Path> parts) {
        Spectra first = SpectraFiles.read(parts.get(0));
        Map<Integer, Spectra> byShard = new TreeMap<>();
        for (Path file : parts) {
            Spectra part = SpectraFiles.read(file);
            if (!part.batch().equals(first.batch()) || part.shards() != first.shards()) {
                throw new BadInputException(file + ": its inputs, options or number of shards differ from those of "
                        + parts.get(0) + "; give the shards of one run, each of which was given all the inputs");
            }
            if (byShard.put(part.shard(), part) != null) {
                throw new BadInputException(file + ": shard " + part.shard() + " is given twice; give each once");
            }
        }
        int missing = first.shards() - byShard.size();
        if (missing > 0) {
            String named = IntStream.rangeClosed(1, first.shards())
                    .filter(number -> !byShard.containsKey(number))
                    .limit(MOST_NAMED)
                    .mapToObj(number -> new Shard(number, first.shards()).toString())
                    .collect(Collectors.joining(", ", "", missing > MOST_NAMED ? " and more" : ""));
            throw new BadInputException("the spectra of shard " + named
                    + " are missing; run the batch again, which skips finished outputs, and give every part");
        }
        return new Spectra(
                first.batch(),
                1,
                1,
                Ensemble.union(byShard.values().stream().map(Spectra::ensemble).toList()),
                byShard.values().stream()
                        .flatMap(part -> part.failed().stream())
                        .toList());
    }
}
