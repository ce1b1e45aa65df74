package org.cosmicrim.imagej;

import ij.plugin.frame.Recorder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.cosmicrim.BadInputException;

/**
 * A macro's options: {@code flag key=word key=[two words] key='any ''text'''}. ImageJ's own parser cannot list the
 * keys, and finds m in omega_m.
 */
final class MacroOptions {
    /** The value of a key that has no equals sign. No macro can write it, since ImageJ's strings end at it. */
    static final String BARE = "\0";

    private static final Pattern KEY = Pattern.compile("\\s*([^\\s=]+)(=?)");
    private static final Pattern QUOTED = Pattern.compile("'((?:[^']|'')*+)'");
    private static final Pattern WORD = Pattern.compile("\\S*");

    private MacroOptions() {}

    static Map<String, String> parse(String text) {
        Map<String, String> options = new LinkedHashMap<>();
        String rest = text;
        while (!rest.isBlank()) {
            Matcher key = KEY.matcher(rest);
            if (!key.lookingAt()) {
                throw new BadInputException("'" + rest.strip() + "' has no key; write key=value without spaces");
            }
            rest = rest.substring(key.end());
            int end = key.group(2).isEmpty() ? 0 : valueEnd(rest);
            if (end < 0) {
                throw new BadInputException("the value of " + key.group(1) + " is never closed; end it with ] or '");
            }
            String value = key.group(2).isEmpty() ? BARE : unquoted(rest.substring(0, end));
            if (options.put(key.group(1), value) != null) {
                throw new BadInputException(key.group(1) + " is given twice; give it once");
            }
            rest = rest.substring(end);
        }
        return options;
    }

    /** The length of the value that starts the text, or −1 if it is not closed. Brackets nest, as in ImageJ. */
    private static int valueEnd(String text) {
        if (!text.startsWith("[")) {
            Matcher value = (text.startsWith("'") ? QUOTED : WORD).matcher(text);
            return value.lookingAt() ? value.end() : -1;
        }
        int depth = 0;
        for (int i = 0; i < text.length(); i++) {
            depth += text.charAt(i) == '[' ? 1 : text.charAt(i) == ']' ? -1 : 0;
            if (depth == 0) {
                return i + 1;
            }
        }
        return -1;
    }

    private static String unquoted(String value) {
        return value.startsWith("[")
                ? value.substring(1, value.length() - 1)
                : value.startsWith("'") ? value.substring(1, value.length() - 1).replace("''", "'") : value;
    }

    static String format(Map<String, String> options) {
        return options.entrySet().stream()
                .map(option ->
                        option.getKey() + (option.getValue().equals(BARE) ? "" : "=" + quoted(option.getValue())))
                .collect(Collectors.joining(" "));
    }

    /** The macro interpreter replaces a bare {@code &name} by a variable, so that is quoted too. */
    private static String quoted(String value) {
        String bracketed = "[" + value + "]";
        return value.matches("[^\\s\\['&]\\S*")
                ? value
                : valueEnd(bracketed) == bracketed.length() && !value.startsWith("&")
                        ? bracketed
                        : "'" + value.replace("'", "''") + "'";
    }

    /** A line for the recorder. */
    static String call(String label, Map<String, String> options, boolean inScript) {
        return (inScript ? "IJ." : "") + "run(\"" + label + "\", \"" + Recorder.fixString(format(options)) + "\");\n";
    }
}
