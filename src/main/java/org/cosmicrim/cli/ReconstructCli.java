package org.cosmicrim.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.field.Dataset;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.FileNames;
import org.cosmicrim.io.OutputGuard;
import org.cosmicrim.io.TextTables;
import org.cosmicrim.task.Batch;
import org.cosmicrim.task.BatchPlan;
import org.cosmicrim.task.BatchSpectra;
import org.cosmicrim.task.Compare;
import org.cosmicrim.task.Fingerprint;
import org.cosmicrim.task.HaloFacts;
import org.cosmicrim.task.Halos;
import org.cosmicrim.task.Method;
import org.cosmicrim.task.MethodSettings;
import org.cosmicrim.task.Session;
import org.cosmicrim.task.Shard;
import org.cosmicrim.task.Simulations;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "reconstruct",
        description = {
            "Recover the linear field at z = 0 from halo catalogues or painted volumes.",
            "With several inputs, or if OUTPUT is a folder, each result is OUTPUT/NAME-reconstructed.fits.",
            "A batch goes on past a bad file, and skips outputs that are finished unless --overwrite is given."
        })
final class ReconstructCli extends Subcommand {

    /** Every other option counts as one that changes a result. */
    private static final Set<String> NO_EFFECT_ON_RESULT = Set.of(
            "--output",
            "--overwrite",
            "--list",
            "--keep-folders",
            "--shard",
            "--spectra",
            "--shifted",
            "--truth",
            "--truth-dataset");

    @Parameters(paramLabel = "INPUT", arity = "0..*", description = "Catalogues of halos, volumes, or folders of them.")
    List<String> inputNames = new ArrayList<>();

    @Mixin
    OutputOptions output;

    @Mixin
    HaloOptions haloOptions;

    @Mixin
    GridOption grid;

    @Mixin
    ValuesOption values;

    @Mixin
    FactOptions facts;

    @Mixin
    MethodOptions method;

    @Option(names = "--truth", paramLabel = "FILE", description = "The true initial field, to print scores against.")
    @Nullable
    Path truthFile;

    @Mixin
    TruthOption truthOption;

    @Option(
            names = "--shifted",
            description = "For standard: also write NAME-shifted.fits, the moved halos, and NAME-shifted-lattice.fits.")
    boolean shifted;

    @Mixin
    BatchOptions batch;

    @Override
    int run(Session session) {
        if (shifted && method.method != Method.STANDARD) {
            throw new BadInputException(
                    "only standard reconstruction shifts the halos; add --method standard, or leave out --shifted");
        }
        if (truthOption.dataset != null && truthFile == null) {
            throw new BadInputException(
                    "--truth-dataset names a part of the truth's file; give that file with --truth");
        }
        List<Path> arguments = inputNames.stream().map(FileNames::toInputPath).toList();
        List<Path> inputs = batch.inputs(arguments);
        boolean single = inputs.size() == 1 && inputs.equals(arguments);
        Shard shard = batch.shard(inputs.size());
        OutputGuard guard =
                output.overwrite.createGuard(Stream.of(inputs, present(truthFile, batch.list), method.files())
                        .flatMap(List::stream)
                        .toList());
        BatchPlan plan =
                BatchPlan.of(inputs, guard, new BatchPlan.Destination(output.name, batch.keepFolders, shifted), shard);
        Volume truth =
                truthFile == null ? null : Simulations.readTruth(truthFile, truthOption.choices(haloOptions.input));
        Batch.Recipe recipe = recipe(single, truth);
        BatchSpectra spectra = batch.spectra == null ? null : new BatchSpectra(plan, batch.spectra, guard);
        if (shard.count() > 1) {
            err().println("shard " + shard + (batch.shard == null ? ", from Slurm's array" : "") + ": doing "
                    + plan.jobs().size() + " of the " + inputs.size()
                    + " inputs. Give every shard the same inputs, or add --shard 1/1 to do them all here");
        }
        Batch.Outcome outcome = new Batch(plan, recipe, !single && !output.overwrite.enabled)
                .run(session, new TerminalProgress(err()), new Batch.Listener() {
                    @Override
                    public void done(BatchPlan.Job job, Volume field) {
                        if (spectra != null) {
                            spectra.add(session, job, field);
                        }
                        if (truth != null) {
                            out().print((single
                                            ? ""
                                            : TextTables.comment(job.input().toString()))
                                    + TextTables.summary(
                                            perform(session, job.input(), () -> new Compare(field, truth))));
                        }
                    }

                    @Override
                    public void failed(BatchPlan.Job job, String complaint) {
                        Main.complain(err(), complaint);
                    }
                });
        if (!single) {
            summarise(outcome, inputs.size() - plan.jobs().size());
        }
        if (spectra != null) {
            err().println("wrote " + spectra.write(recipe, outcome));
        }
        return outcome.failed().isEmpty() ? 0 : Main.BAD_INPUT;
    }

    private void summarise(Batch.Outcome outcome, int leftToOthers) {
        err().println(outcome.written() + " written, " + outcome.skipped() + " skipped as finished, "
                + (leftToOthers == 0 ? "" : leftToOthers + " left to other shards, ")
                + outcome.failed().size() + " failed" + (outcome.failed().isEmpty() ? "" : ":"));
        outcome.failed().values().forEach(complaint -> err().println("  " + complaint));
    }

    /** In a batch, each output's history has the command that makes that output alone. */
    private Batch.Recipe recipe(boolean single, @Nullable Volume truth) {
        MethodSettings settings = method.settings(haloOptions.input.getBoxSize().getSideX());
        HaloFacts told = facts.facts();
        List<String> words = new ArrayList<>();
        Fingerprint fingerprint = new Fingerprint();
        spec.commandLine().getParseResult().matchedOptionsSet().stream()
                .filter(option -> !NO_EFFECT_ON_RESULT.contains(option.longestName()))
                .sorted(Comparator.comparing(OptionSpec::longestName))
                .forEach(option -> option.originalStringValues().forEach(value -> {
                    words.add(option.longestName() + "=" + value);
                    fingerprint.add(option.longestName()).add(value);
                    if (new File(value).isFile()) {
                        fingerprint.addContents(Path.of(value));
                    }
                }));
        Function<Path, String> command = input -> single
                ? typed()
                : ("cosmicrim reconstruct " + quoted(List.of(input.toString(), "-o", output.name)) + " "
                                + quoted(words))
                        .strip();
        return new Batch.Recipe(input -> read(input, told, truth), settings, fingerprint.hex(), command);
    }

    private Halos read(Path input, HaloFacts told, @Nullable Volume truth) {
        Dataset data = told.appliedTo(haloOptions.read(input));
        Halos halos =
                grid.settle(data instanceof Volume volume ? values.held.toOverdensity(volume) : data, haloOptions);
        if (truth != null) {
            Compare.requireSameBox(halos.box(), truth.box());
        }
        return halos;
    }
}
