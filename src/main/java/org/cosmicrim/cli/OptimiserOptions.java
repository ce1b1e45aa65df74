package org.cosmicrim.cli;

import org.cosmicrim.field.Gravity;
import org.cosmicrim.task.OptimiserSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

final class OptimiserOptions {
    private static final String DEFAULT = " Default: stated, calibrated or estimated.";

    @Option(names = "--b1", paramLabel = "B", description = "For lbfgs and adam: linear Lagrangian bias." + DEFAULT)
    @Nullable
    Double b1;

    @Option(names = "--b2", paramLabel = "B", description = "For lbfgs and adam: quadratic bias." + DEFAULT)
    @Nullable
    Double b2;

    @Option(
            names = "--noise",
            paramLabel = "P",
            description = "For lbfgs and adam: noise power in (Mpc/h)^3." + DEFAULT)
    @Nullable
    Double noise;

    @Option(
            names = "--iterations",
            paramLabel = "N",
            description = "For lbfgs and adam: gradients to spend. Default: 400.")
    @Nullable
    Integer iterations;

    @Option(
            names = "--anneal",
            negatable = true,
            description = "For lbfgs and adam: smooth the residual at first. Default: on, unless the start is a file.")
    @Nullable
    Boolean anneal;

    @Option(
            names = "--gravity",
            paramLabel = "zeldovich|2lpt|pm",
            description = "For lbfgs and adam. Default: what a forward-model field states, or 2lpt.")
    @Nullable
    Gravity gravity;

    @Option(
            names = "--calibrate",
            negatable = true,
            description =
                    "For lbfgs and adam: correct the amplitude on a quick mock, so that t_f is close to r_c. Default: on.")
    @Nullable
    Boolean calibrate;

    OptimiserSettings settings() {
        return new OptimiserSettings(b1, b2, noise, iterations, anneal, gravity, calibrate == null || calibrate);
    }
}
