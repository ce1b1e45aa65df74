package org.cosmicrim.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.cosmicrim.BadInputException;
import org.cosmicrim.compute.EngineChoice;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.task.Session;
import org.cosmicrim.task.Task;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What the subcommands share: an engine, the two output streams, and the command as it was typed. */
abstract class Subcommand implements Callable<Integer> {
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w./=:+,@%-]+");

    @Spec
    CommandSpec spec;

    @Option(
            names = "--engine",
            paramLabel = "auto|nd4j|cuda",
            order = 100,
            description = "Where to compute. Default: auto, the fastest that works.")
    EngineChoice engine = EngineChoice.AUTO;

    /** Returns the exit code. */
    abstract int run(Session session);

    @Override
    public Integer call() {
        try (Session session = new Session(engine)) {
            return run(session);
        }
    }

    PrintWriter out() {
        return spec.commandLine().getOut();
    }

    PrintWriter err() {
        return spec.commandLine().getErr();
    }

    /** Runs a task, with its notes on the error stream and the file's name in front of any complaint. */
    <T> T perform(Session session, Path subject, Supplier<Task<T>> task) {
        session.workspace(); // an engine's failure is not the file's fault
        return BadInputException.naming(subject, () -> session.run(task.get(), new TerminalProgress(err())));
    }

    /** Writes the volume with this command in its history. */
    void write(Volume volume, Path file, String command) {
        DataFiles.write(volume.described(volume.description().after(command)), file);
    }

    /** The command, quoted for a shell. */
    String typed() {
        return "cosmicrim " + quoted(spec.root().commandLine().getParseResult().originalArgs());
    }

    static String quoted(List<String> words) {
        return words.stream()
                .map(word -> NEEDS_NO_QUOTES.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }

    static List<Path> present(@Nullable Path... files) {
        return Arrays.stream(files).filter(Objects::nonNull).toList();
    }
}
