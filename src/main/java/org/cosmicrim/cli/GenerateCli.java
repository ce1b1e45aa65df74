package org.cosmicrim.cli;

import java.nio.file.Path;
import org.cosmicrim.field.BoxSize;
import org.cosmicrim.io.OutputKind;
import org.cosmicrim.task.Generate;
import org.cosmicrim.task.Session;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "generate", description = "Draw a random linear field at z = 0, in the default cosmology.")
final class GenerateCli extends Subcommand {
    @Mixin
    OutputOptions output;

    @Option(
            names = "--box",
            paramLabel = "L[,Ly,Lz]",
            description = "The box's side in Mpc/h, or its three sides. Default: 400.")
    String box = "400";

    @Option(
            names = "--grid",
            paramLabel = "N",
            description = "Cells along a side. Default: the multiple of 4 nearest to cells of 6.25 Mpc/h.")
    @Nullable
    Integer cells;

    @Option(names = "--seed", paramLabel = "S", description = "Default: ${DEFAULT-VALUE}.")
    long seed = 1;

    @Mixin
    PowerOption power;

    @Override
    int run(Session session) {
        Path target = output.reserveFile(present(power.file), OutputKind.INITIAL_FIELD);
        Generate task = new Generate(BoxSize.parse(box).toExtent().orElseThrow().divided(cells), power.read(), seed);
        write(session.run(task, new TerminalProgress(err())), target, typed());
        return 0;
    }
}
