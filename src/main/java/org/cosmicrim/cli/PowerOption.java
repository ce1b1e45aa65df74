package org.cosmicrim.cli;

import java.nio.file.Path;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.io.PowerTables;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

final class PowerOption {
    @Option(
            names = "--power",
            paramLabel = "FILE",
            description =
                    "Linear power as columns k [h/Mpc] and P, at z = 0 or the z that it states. Default: Eisenstein-Hu.")
    @Nullable
    Path file;

    @Nullable
    LinearPower read() {
        return file == null ? null : PowerTables.read(file);
    }
}
