package org.cosmicrim.cli;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.logging.LogManager;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Installation;
import org.cosmicrim.io.FileNames;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

@Command(
        name = "cosmicrim",
        description = "Recovers the Universe's initial density field from halo catalogues.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        usageHelpAutoWidth = true,
        sortOptions = false,
        versionProvider = Main.Version.class,
        subcommands = {
            ReconstructCli.class,
            MergeCli.class,
            PaintCli.class,
            GenerateCli.class,
            ForwardCli.class,
            MockCli.class,
            ResimulateCli.class,
            CompareCli.class,
            PowerCli.class,
            CalibrateCli.class,
            TrainCli.class,
            ExportCli.class,
            ReproduceCli.class,
            InfoCli.class,
            DemoCli.class,
            BenchCli.class,
            CommandLine.HelpCommand.class
        })
public final class Main {
    static final int BAD_INPUT = 2;

    private Main() {}

    public static void main(String[] arguments) {
        System.setProperty("java.awt.headless", "true");
        LogManager.getLogManager().reset(); // the FITS library logs stack traces for faults that we report in a line
        System.exit(run(
                new PrintWriter(System.out, true, StandardCharsets.UTF_8),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                arguments));
    }

    /** Returns the exit code. */
    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        CommandLine line = new CommandLine(new Main())
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .registerConverter(Path.class, Main::parsePath)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((e, given) -> complain(
                        err,
                        e.getMessage() + "; see '"
                                + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'"))
                .setExecutionExceptionHandler((e, command, parsed) -> {
                    if (e instanceof BadInputException) {
                        return complain(err, String.valueOf(e.getMessage()));
                    }
                    if (e instanceof InvalidPathException invalid) {
                        return complain(
                                err,
                                invalid.getInput() + ": this name has characters that " + FileNames.describeEncoding());
                    }
                    throw e;
                });
        int code = line.execute(arguments.length == 0 ? new String[] {"--help"} : arguments);
        return out.checkError()
                ? complain(err, "standard output cannot be written; check its destination's free space")
                : code;
    }

    private static Path parsePath(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new CommandLine.TypeConversionException(
                    name + " has characters that " + FileNames.describeEncoding());
        }
    }

    static int complain(PrintWriter err, String message) {
        err.println("cosmicrim: " + message.replaceAll("\\R", " "));
        return BAD_INPUT;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"CosmicRIM " + Installation.version()};
        }
    }
}
