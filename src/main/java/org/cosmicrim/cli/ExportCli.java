package org.cosmicrim.cli;

import java.nio.file.Path;
import org.cosmicrim.task.Export;
import org.cosmicrim.task.Session;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Write a model's cell as a DeepLearning4J ComputationGraph.")
final class ExportCli extends Subcommand {
    @Parameters(paramLabel = "MODEL", description = "default, best, paper, a bundled model's name, or a .rim file.")
    String model;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "CELL.zip",
            description = "The graph to write.")
    Path output;

    @Option(names = "--grid", paramLabel = "N", description = "Cells along a side. Default: ${DEFAULT-VALUE}.")
    int side = 64;

    @Option(names = "--step", paramLabel = "T", description = "The step whose bias the default cell gets. Default: 1.")
    int step = 1;

    @Option(names = "--stage", paramLabel = "K", description = "Which of several networks in a row. Default: 1.")
    int stage = 1;

    @Option(names = "--overwrite", description = "Replace an existing output.")
    boolean overwrite;

    @Override
    int run(Session session) {
        Export task = new Export(Export.modelNamed(model), side, stage, step, output, overwrite);
        err().println("wrote " + session.run(task, new TerminalProgress(err())));
        return 0;
    }
}
