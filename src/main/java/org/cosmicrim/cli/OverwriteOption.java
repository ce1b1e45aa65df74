package org.cosmicrim.cli;

import java.nio.file.Path;
import java.util.List;
import org.cosmicrim.command.Help;
import org.cosmicrim.io.OutputGuard;
import picocli.CommandLine.Option;

/** The option of every command whose outputs replace an earlier result of the same kind by default. */
final class OverwriteOption {
    @Option(names = "--overwrite", description = Help.OVERWRITE)
    boolean enabled;

    OutputGuard createGuard(List<Path> inputs) {
        return new OutputGuard(inputs, enabled);
    }
}
