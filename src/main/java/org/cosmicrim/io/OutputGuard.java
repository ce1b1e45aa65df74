package org.cosmicrim.io;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.cosmicrim.BadInputException;

/** Checks every output of one command before any work is done, so that no file is lost and no run ends unwritten. */
public final class OutputGuard {
    private final Set<Path> inputs;
    private final Set<Path> outputs = new HashSet<>();
    private final boolean overwrite;

    /** {@code overwrite} allows any file but one of the {@code inputs} to be replaced. */
    public OutputGuard(List<Path> inputs, boolean overwrite) {
        this.inputs = inputs.stream().map(FileAccess::identity).collect(Collectors.toSet());
        this.overwrite = overwrite;
    }

    /**
     * Returns {@code output}. Throws if it cannot be written, is an input or another output, or would replace a file that
     * is not CosmicRIM's own of this {@code kind}.
     */
    public Path reserve(Path output, OutputKind kind) {
        return BadInputException.naming(output, () -> {
            checkWritable(output);
            checkExtension(output, kind);
            Path identity = FileAccess.identity(output);
            if (inputs.contains(identity)) {
                throw new BadInputException("this is also an input, and would be lost; choose another output");
            }
            if (!outputs.add(identity)) {
                throw new BadInputException("two outputs have this one name, and one would be lost; give each its own");
            }
            if (!overwrite && output.toFile().length() > 0) {
                checkReplaceable(output, kind);
            }
            return output;
        });
    }

    private static void checkWritable(Path output) {
        if (Files.exists(output) && !Files.isRegularFile(output)) {
            throw new BadInputException("this is a " + (Files.isDirectory(output) ? "folder" : "device or a pipe")
                    + "; name a file to write");
        }
        Path directory = output.toAbsolutePath().getParent();
        while (directory != null && !Files.exists(directory)) {
            directory = directory.getParent();
        }
        if (directory == null || !Files.isDirectory(directory) || !Files.isWritable(directory)) {
            throw new BadInputException(directory + " is not a writable folder; choose another output");
        }
    }

    /** Another extension is more likely a typing error than a wish to replace that file. */
    private static void checkExtension(Path output, OutputKind kind) {
        if (kind.getExtension().isEmpty()) {
            DataFiles.getVolumeFormat(output);
        } else if (!output.toString().toLowerCase(Locale.ROOT).endsWith(kind.getExtension())) {
            throw new BadInputException(
                    "this output is " + kind.getDescription() + "; end its name in " + kind.getExtension());
        }
    }

    private static void checkReplaceable(Path output, OutputKind kind) {
        String remedy = "; choose another output, or add --overwrite";
        if (!kind.isReplacedByDefault()) {
            throw new BadInputException("this file exists" + remedy);
        }
        OutputKind existing = OutputKind.detect(output)
                .orElseThrow(() -> new BadInputException("this file exists and CosmicRIM did not write it" + remedy));
        if (existing != kind) {
            throw new BadInputException("this file holds " + existing.getDescription() + ", which "
                    + kind.getDescription() + " would replace" + remedy);
        }
    }
}
