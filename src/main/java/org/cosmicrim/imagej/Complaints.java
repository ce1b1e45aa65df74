package org.cosmicrim.imagej;

import ij.IJ;
import ij.macro.Interpreter;
import ij.plugin.frame.Recorder;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.cosmicrim.BadInputException;
import org.cosmicrim.command.Setting;

/** Tells the user of bad input, in the words of macros where the message uses those of the command line. */
final class Complaints {
    private static final Pattern LINE = Pattern.compile(".{1,78}(?: +|$)|\\S+|^$", Pattern.MULTILINE);
    private static final Pattern OPTION = Pattern.compile("\\(--([a-z0-9-]+) ?(\\w*)\\)");

    private Complaints() {}

    /** Also stops the macro, if one is running. */
    static void stop(String command, BadInputException complaint) {
        String message = command + ": " + text(complaint, (key, value) -> key + "=" + value);
        Recorder.disableCommandRecording();
        Interpreter macro = Interpreter.getInstance();
        if (macro != null) {
            IJ.log(message);
            if (IJ.getInstance() == null) { // started with -batch, where nobody would close the error's dialog
                macro.setIgnoreErrors(true);
            }
        }
        IJ.error("CosmicRIM", wrapped(message));
    }

    /** For a user of the dialog, which has labels where macros have keys. */
    static void tell(CommandType type, BadInputException complaint) {
        Map<String, String> labels = type.settings().stream().collect(Collectors.toMap(Setting::key, Setting::label));
        String message = text(
                complaint,
                (key, value) -> "\"" + labels.getOrDefault(key, key) + "\"" + (value.isEmpty() ? "" : ": " + value));
        IJ.showMessage(type.label(), wrapped("Cannot go on: " + message));
    }

    /** {@code option} spells a key and its value, which may be blank. */
    private static String text(BadInputException complaint, BiFunction<String, String, String> option) {
        return OPTION.matcher(String.valueOf(complaint.getMessage()))
                .replaceAll(found -> Matcher.quoteReplacement("(" + option.apply(found.group(1), found.group(2)) + ")"))
                .replace("add --", "add the option ")
                .replace("'cosmicrim paint'", "Import Catalogue")
                .replace("'cosmicrim info'", "About CosmicRIM");
    }

    /** ImageJ's dialogs grow as wide as their longest line, and drop empty ones. */
    static String wrapped(String text) {
        return LINE.matcher(text)
                .results()
                .map(line -> line.group().isEmpty() ? " " : line.group().strip())
                .collect(Collectors.joining("\n"));
    }
}
