package org.cosmicrim.cli;

import java.nio.file.Path;
import java.util.List;
import org.cosmicrim.io.OutputKind;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where a volume is to be written. */
final class OutputOptions {
    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUTPUT",
            description = "Where to write: a name that ends in .fits, .tif, .npy or .h5.")
    String name;

    @Mixin
    OverwriteOption overwrite;

    /** For a command with no other output. */
    Path reserveFile(List<Path> inputs, OutputKind kind) {
        return overwrite.createGuard(inputs).reserve(Path.of(name), kind);
    }
}
