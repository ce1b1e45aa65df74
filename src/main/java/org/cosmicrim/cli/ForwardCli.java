package org.cosmicrim.cli;

import java.nio.file.Path;
import java.util.List;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Gravity;
import org.cosmicrim.field.Volume;
import org.cosmicrim.forward.Bias;
import org.cosmicrim.io.OutputKind;
import org.cosmicrim.task.Forward;
import org.cosmicrim.task.Session;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "forward", description = "Evolve a linear field by gravity, with quadratic Lagrangian bias.")
final class ForwardCli extends Subcommand {
    @Parameters(paramLabel = "INITIAL", description = "A linear overdensity, as a volume.")
    Path input;

    @Mixin
    OutputOptions output;

    @Option(
            names = "--b1",
            paramLabel = "B",
            description = "Linear bias. Default: 0, which with b2 = 0 gives the matter.")
    double b1;

    @Option(names = "--b2", paramLabel = "B", description = "Quadratic bias. Default: 0.")
    double b2;

    @Option(names = "--redshift", paramLabel = "Z", description = "The redshift to evolve to. Default: 0.")
    double redshift;

    @Option(names = "--gravity", paramLabel = "zeldovich|2lpt|pm", description = "Default: ${DEFAULT-VALUE}.")
    Gravity gravity = Gravity.LPT2;

    @Option(names = "--rsd", paramLabel = "x|y|z", description = "Move into redshift space along this axis.")
    @Nullable
    Axis lineOfSight;

    @Option(
            names = "--noise",
            paramLabel = "P",
            description = "The power of white noise to add, in (Mpc/h)^3. Default: 0.")
    double noise;

    @Option(names = "--seed", paramLabel = "S", description = "The noise's seed. Default: ${DEFAULT-VALUE}.")
    long seed = 1;

    @Mixin
    ValuesOption values;

    @Mixin
    InputOptions reading;

    @Override
    int run(Session session) {
        Path target = output.reserveFile(List.of(input), OutputKind.MODEL_FIELD);
        Volume initial = reading.readVolume(input);
        write(
                perform(
                        session,
                        input,
                        () -> new Forward(
                                values.held.toOverdensity(initial),
                                new Bias(b1, b2),
                                redshift,
                                noise,
                                seed,
                                gravity,
                                lineOfSight)),
                target,
                typed());
        return 0;
    }
}
