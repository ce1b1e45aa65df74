package org.cosmicrim.cli;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.cosmicrim.io.OutputKind;
import org.cosmicrim.io.SpectraFiles;
import org.cosmicrim.io.SpectraFiles.Spectra;
import org.cosmicrim.io.Staging;
import org.cosmicrim.task.BatchSpectra;
import org.cosmicrim.task.Session;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "merge", description = "Join the spectra of a batch's shards into one mean and covariance.")
final class MergeCli extends Subcommand {
    @Parameters(paramLabel = "PART", arity = "1..*", description = "Each shard's file from 'reconstruct --spectra'.")
    List<Path> parts;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "JSON",
            description = "Where to write.")
    Path output;

    @Mixin
    OverwriteOption overwrite;

    @Override
    int run(Session session) {
        overwrite.createGuard(parts).reserve(output, OutputKind.SPECTRA);
        Spectra merged = BatchSpectra.merged(parts);
        Staging.tidy(output, Instant.now());
        SpectraFiles.write(merged, output);
        err().println("wrote " + output + ", over "
                + merged.ensemble().members().size() + " boxes");
        return merged.failed().isEmpty()
                ? 0
                : Main.complain(
                        err(),
                        "these inputs failed and are left out: " + String.join(", ", merged.failed())
                                + "; mend them and run the batch again");
    }
}
