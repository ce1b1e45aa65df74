package org.cosmicrim.task;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.cosmicrim.BadInputException;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.io.OutputGuard;
import org.cosmicrim.io.OutputKind;

/** Which input becomes which output, for one shard of a batch. {@code set} is a fingerprint of the whole batch's names. */
public record BatchPlan(List<Job> jobs, Shard shard, String set) {
    private static final String RESULT = "-reconstructed";

    /** {@code position} is the input's place in the whole batch. With {@code shifted}, the job writes three files. */
    public record Job(int position, Path input, Path output, boolean shifted) {
        Path shiftedHalos() {
            return beside("-shifted.fits");
        }

        Path shiftedLattice() {
            return beside("-shifted-lattice.fits");
        }

        List<Path> files() {
            return shifted ? List.of(output, shiftedHalos(), shiftedLattice()) : List.of(output);
        }

        private Path beside(String ending) {
            return output.resolveSibling(
                    String.valueOf(output.getFileName()).replaceFirst("(" + RESULT + ")?\\.[^.]*$", "") + ending);
        }
    }

    /** Where results go: the file or folder that the user {@code named}. {@code keepFolders} repeats there the folders in which the inputs differ. */
    public record Destination(String named, boolean keepFolders, boolean shifted) {}

    /** Reserves this shard's outputs with {@code guard}, and refuses inputs whose outputs would replace each other. */
    public static BatchPlan of(List<Path> inputs, OutputGuard guard, Destination destination, Shard shard) {
        UnaryOperator<Path> naming = naming(inputs, destination);
        Map<Path, Path> inputByOutput = new HashMap<>();
        int position = 0;
        Fingerprint set = new Fingerprint();
        List<Job> jobs = new ArrayList<>();
        for (Path input : inputs) {
            Job job = new Job(position++, input, naming.apply(input), destination.shifted());
            Path earlier = inputByOutput.put(job.output(), input);
            // A missing input writes nothing, and several unencodable names may have become one.
            if (earlier != null && Files.exists(input)) {
                throw new BadInputException(input + ": it and " + earlier + " would both be written to " + job.output()
                        + "; rename one, run them apart, or add --keep-folders");
            }
            set.add(Path.of(destination.named()).relativize(job.output()).toString());
            if (shard.takes(job.position())) {
                if (earlier == null) {
                    job.files()
                            .forEach(file -> guard.reserve(
                                    file,
                                    file.equals(job.output())
                                            ? OutputKind.RECONSTRUCTION
                                            : OutputKind.SHIFTED_CATALOGUE));
                }
                jobs.add(job);
            }
        }
        return new BatchPlan(jobs, shard, set.hex());
    }

    private static UnaryOperator<Path> naming(List<Path> inputs, Destination destination) {
        Path named = Path.of(destination.named());
        boolean folder = Files.isDirectory(named)
                || destination.named().endsWith("/")
                || !String.valueOf(named.getFileName()).contains(".");
        if (!folder && inputs.size() == 1) {
            return input -> named;
        }
        if (!folder && DataFiles.isVolumeName(named)) {
            throw new BadInputException(
                    named + ": " + inputs.size() + " inputs cannot go into one file; name a folder");
        }
        Path common = inputs.stream()
                .map(BatchPlan::folderOf)
                .reduce(BatchPlan::commonFolder)
                .orElseThrow();
        return input -> {
            String name = String.valueOf(input.toAbsolutePath().normalize().getFileName());
            String stem = Files.isDirectory(input) ? name : name.replaceFirst("(-halos)?\\.[^.]*(\\.gz)?$", "");
            Path place = destination.keepFolders() ? named.resolve(common.relativize(folderOf(input))) : named;
            return place.resolve(stem + RESULT + ".fits");
        };
    }

    private static Path folderOf(Path file) {
        return file.toAbsolutePath().resolve("..").normalize();
    }

    private static Path commonFolder(Path a, Path b) {
        Path parent = a.getParent();
        return b.startsWith(a) || parent == null ? a : commonFolder(parent, b);
    }
}
