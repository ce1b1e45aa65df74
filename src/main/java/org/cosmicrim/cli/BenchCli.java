package org.cosmicrim.cli;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Progress;
import org.cosmicrim.Words;
import org.cosmicrim.io.Json;
import org.cosmicrim.task.Benchmark;
import org.cosmicrim.task.Session;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "bench", description = "Time jobs, and print each one's warm median in milliseconds.")
final class BenchCli extends Subcommand {
    @Parameters(
            paramLabel = "JOB",
            arity = "1..*",
            description =
                    "gradient, standard, reconstruct, default-train, mock, or rim and train for the paper's network.")
    List<String> names;

    @Option(
            names = "--n",
            paramLabel = "N",
            description = "Cells along a side, or particles for mock. Default: ${DEFAULT-VALUE}.")
    int side = 64;

    @Mixin
    ArchitectureOptions size;

    @Option(names = "--bare", description = "Time the method alone, without transfers, fits and checks.")
    boolean bare;

    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    @Override
    int run(Session session) {
        Map<String, Benchmark.Job> known = Arrays.stream(Benchmark.Job.values())
                .collect(Collectors.toMap(
                        job -> Words.of(job).replace('_', '-'), job -> job, (a, b) -> a, LinkedHashMap::new));
        Map<String, Benchmark> chosen = new LinkedHashMap<>();
        for (String name : names) {
            Benchmark.Job job = known.get(name);
            if (job == null) {
                throw new BadInputException(
                        "there is no job '" + name + "'; choose from " + String.join(", ", known.keySet()));
            }
            chosen.put(name, new Benchmark(job, side, size.width, size.steps, bare));
        }
        Map<String, Double> times = new LinkedHashMap<>();
        chosen.forEach((name, benchmark) ->
                times.put(name, Math.round(1e3 * session.run(benchmark, Progress.SILENT)) / 1e3));
        err().println(session.workspace().engine().description() + "; " + side + "^3 cells; "
                + session.workspace().bytes() / 1_000_000 + " MB of tensors");
        if (json) {
            out().println(Json.line(times));
        } else {
            times.forEach((name, time) -> out().printf(Locale.ROOT, "%-14s %10.3f ms%n", name, time));
        }
        return 0;
    }
}
