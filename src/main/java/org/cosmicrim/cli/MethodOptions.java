package org.cosmicrim.cli;

import java.nio.file.Path;
import java.util.List;
import org.cosmicrim.Words;
import org.cosmicrim.command.Help;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.task.Method;
import org.cosmicrim.task.MethodSettings;
import org.cosmicrim.task.NetworkChoice;
import org.cosmicrim.task.StartChoice;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The choice of method, and the settings of each. */
final class MethodOptions {
    @Option(
            names = "--method",
            paramLabel = "rim|standard|lbfgs|adam",
            description = "Default: rim, or lbfgs where no bundled network fits the data.")
    Method method = Method.AUTO;

    @Option(
            names = "--model",
            paramLabel = "default|best|paper|FILE",
            description = "For rim: a bundled network, or a model from 'cosmicrim train'.")
    @Nullable
    String network;

    @Option(
            names = "--start",
            paramLabel = "noise|standard|FILE",
            description = "The first estimate. Default: standard for the paper's network, and zero for lbfgs and adam.")
    @Nullable
    String start;

    @Option(
            names = "--seed",
            paramLabel = "S",
            description = "For the noise start and the calibrating mock. Default: ${DEFAULT-VALUE}.")
    long seed = 1;

    @Option(names = "--no-check", description = Help.NO_CHECK)
    boolean noCheck;

    @Mixin
    PowerOption power;

    @Mixin
    StandardOptions standard;

    @Mixin
    OptimiserOptions optimiser;

    MethodSettings settings(@Nullable Double side) {
        return new MethodSettings(
                method,
                power.read(),
                network == null ? null : NetworkChoice.named(network),
                standard.settings(),
                optimiser.settings(),
                start == null ? null : StartChoice.named(start, side),
                seed,
                !noCheck);
    }

    /** The files that the settings are read from. */
    List<Path> files() {
        return Subcommand.present(
                network == null
                                || Words.choice(NetworkChoice.Tier.class, network)
                                        .isPresent()
                        ? null
                        : Path.of(network),
                start == null || Words.choice(Architecture.Start.class, start).isPresent() ? null : Path.of(start),
                power.file);
    }
}
