package org.cosmicrim.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.cosmicrim.io.ModelFiles;
import org.cosmicrim.io.OutputGuard;
import org.cosmicrim.io.OutputKind;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.reconstruction.InputKind;
import org.cosmicrim.task.Session;
import org.cosmicrim.task.Simulations;
import org.cosmicrim.task.Train;
import org.cosmicrim.training.Plan;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "train", description = "Train a model on simulations whose initial fields are known.")
final class TrainCli extends Subcommand {
    @Parameters(
            paramLabel = "STEM-halos.fits",
            arity = "1..*",
            description = "Catalogues, each beside its STEM-initial.fits.")
    List<Path> catalogues;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "MODEL.rim",
            description = "The model file to write.")
    Path output;

    @Option(
            names = "--input",
            paramLabel = "catalogue|volume",
            description = "What the model will be given. Default: catalogue.")
    InputKind input = InputKind.CATALOGUE;

    @Mixin
    HaloOptions haloOptions;

    @Mixin
    PowerOption power;

    @Mixin
    VarietyOptions variety;

    @Option(names = "--network", paramLabel = "default|paper", description = "Which cell to train. Default: default.")
    Architecture.Kind cell = Architecture.Kind.DEFAULT;

    @Option(
            names = "--start",
            paramLabel = "standard|noise",
            description = "What the paper's network starts from. Default: standard.")
    Architecture.Start start = Architecture.Start.STANDARD;

    @Mixin
    ArchitectureOptions size;

    @Option(
            names = "--stages",
            paramLabel = "K",
            description = "Networks in a row, each trained on the last one's output. Default: 1.")
    int stages = 1;

    @Option(
            names = "--from",
            paramLabel = "MODEL.rim",
            description = "Start from this model's weights. It may be narrower.")
    @Nullable
    Path parent;

    @Option(
            names = "--recompute",
            description = "Recompute each step in the backward pass, to save memory. Default: only if needed.")
    boolean recompute;

    @Option(names = "--updates", paramLabel = "N", description = "For each stage. Default: ${DEFAULT-VALUE}.")
    int updates = 1000;

    @Option(
            names = "--rate",
            paramLabel = "R",
            description = "Adam's peak rate. Default: 0.004, or 0.0015 for the paper's network.")
    @Nullable
    Double rate;

    @Option(names = "--seed", paramLabel = "S", description = "Default: ${DEFAULT-VALUE}.")
    long seed = 1;

    @Option(names = "--hold-out", paramLabel = "N", description = "Only score the last N boxes. Default: one in ten.")
    @Nullable
    Integer holdOut;

    @Option(
            names = "--checkpoint-every",
            paramLabel = "N",
            description = "Updates between scores and checkpoints. Default: ${DEFAULT-VALUE}.")
    int checkpointEvery = 100;

    @Option(names = "--resume", description = "Go on from MODEL.rim.checkpoint, if it is there.")
    boolean resume;

    @Option(names = "--overwrite", description = "Replace a finished model.")
    boolean overwrite;

    @Override
    int run(Session session) {
        new OutputGuard(present(parent), overwrite).reserve(output, OutputKind.MODEL);
        Architecture architecture = Architecture.of(cell, size.width, size.steps, start, stages);
        Simulations simulations = haloOptions.simulations(catalogues);
        Plan plan = new Plan(
                input,
                simulations.weighting(),
                architecture,
                variety.variety(),
                updates,
                Objects.requireNonNullElse(rate, Plan.usualRate(cell)),
                seed);
        int heldOut = Objects.requireNonNullElse(holdOut, Train.defaultHoldOut(simulations));
        session.run(
                new Train(
                        simulations,
                        plan,
                        power.read(),
                        parent == null ? null : ModelFiles.read(parent),
                        recompute,
                        heldOut,
                        checkpointEvery,
                        resume,
                        output,
                        typed()),
                new TerminalProgress(err()));
        err().println("wrote " + output);
        return 0;
    }
}
