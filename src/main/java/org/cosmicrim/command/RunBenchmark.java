package org.cosmicrim.command;

import ij.measure.ResultsTable;
import org.cosmicrim.task.Benchmark;
import org.cosmicrim.task.Session;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(
        type = Command.class,
        label = "Benchmark CosmicRIM",
        description = "Times a job on this machine, and gives its warm median.",
        headless = true)
public final class RunBenchmark extends EngineCommand {
    @Parameter(
            label = "Job",
            description = "default-train is one training update; rim and train are for the paper's network.",
            choices = {"reconstruct", "standard", "gradient", "default-train", "rim", "train", "mock"},
            required = false,
            persist = false)
    public String job = "reconstruct";

    @Parameter(
            label = "Cells along a side",
            description = "The cells are 6.25 Mpc/h wide. For mock, it counts particles.",
            required = false,
            persist = false)
    public int n = 64;

    @Parameter(
            label = Help.WIDTH_LABEL,
            description = Help.WIDTH + " For the two training jobs.",
            required = false,
            persist = false)
    public @Nullable Integer width;

    @Parameter(
            label = Help.STEPS_LABEL,
            description = Help.STEPS + " For the two training jobs.",
            required = false,
            persist = false)
    public @Nullable Integer steps;

    @Parameter(
            label = "Method alone",
            description = "Leaves out transfers, fits and checks.",
            required = false,
            persist = false)
    public boolean bare;

    @Parameter(type = ItemIO.OUTPUT, label = "Results", description = "One row: the job, n, and the time in ms.")
    public ResultsTable table;

    @Override
    void execute(Session session) {
        Benchmark.Job chosen = choice(Benchmark.Job.class, job.replace('-', '_'));
        double milliseconds = perform(session, new Benchmark(chosen, n, width, steps, bare));
        table = new ResultsTable();
        table.addRow();
        table.addLabel(job);
        table.addValue("n", n);
        table.addValue("ms", milliseconds);
    }
}
