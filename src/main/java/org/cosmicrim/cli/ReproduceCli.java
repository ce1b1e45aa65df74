package org.cosmicrim.cli;

import java.nio.file.Path;
import org.cosmicrim.task.Reproduce;
import org.cosmicrim.task.Reproduction;
import org.cosmicrim.task.Session;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "reproduce",
        description = "Run every method on the sample box, and draw the paper's Figures 2, 3 and 4.")
final class ReproduceCli extends Subcommand {
    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "For the figures and the table.")
    Path folder;

    @Option(names = "--overwrite", description = "Replace the files of an earlier run.")
    boolean overwrite;

    @Override
    int run(Session session) {
        Reproduction.checkFolder(folder, overwrite);
        Reproduction done = session.run(Reproduce.ofSample(), new TerminalProgress(err()));
        done.write(folder);
        out().print(done.table());
        err().println("wrote three figures and methods.tsv in " + folder + ", on "
                + session.workspace().engine().description());
        return 0;
    }
}
