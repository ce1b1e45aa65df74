package org.cosmicrim.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.io.InputLists;
import org.cosmicrim.task.Shard;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What to do about many inputs. None of it changes a result. */
final class BatchOptions {
    @Option(names = "--list", paramLabel = "FILE", description = "Also take the inputs named in this file, one a line.")
    @Nullable
    Path list;

    @Option(names = "--keep-folders", description = "Repeat the inputs' folders under OUTPUT, for inputs of one name.")
    boolean keepFolders;

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            description =
                    "Do only the Ith of every N inputs, counting from 1. Default: from Slurm's array variables, otherwise 1/1.")
    @Nullable
    String shard;

    @Option(
            names = "--spectra",
            paramLabel = "JSON",
            description =
                    "Write the mean and covariance of the results' power. A shard writes its own part, for 'merge'.")
    @Nullable
    Path spectra;

    /** The files that the arguments and the list stand for. */
    List<Path> inputs(List<Path> arguments) {
        if (arguments.isEmpty() && list == null) {
            throw new BadInputException("there is no input; name a catalogue, a volume, a folder or a list (--list)");
        }
        Stream<Path> named = arguments.stream()
                .flatMap(path ->
                        InputLists.isFolderOfInputs(path) ? InputLists.inFolder(path).stream() : Stream.of(path));
        return Stream.concat(named, list == null ? Stream.empty() : InputLists.inList(list).stream())
                .toList();
    }

    Shard shard(int inputs) {
        return shard == null ? Shard.ofSlurm(System.getenv(), inputs) : Shard.parse(shard);
    }
}
