package org.cosmicrim.imagej;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.cosmicrim.command.CosmicCommand;
import org.scijava.plugin.Parameter;

/** The commands' declarations as text: a dialog's help, and the page docs/commands.md. */
public final class Reference {
    private static final Pattern MENU_ENTRY = Pattern.compile("MenuEntry\\(\"(.+)\"\\)");

    private Reference() {}

    /** Prints the page. */
    public static void main(String[] arguments) throws IOException {
        System.out.print(markdown());
    }

    /** The commands that plugins.config puts in the menu. */
    static List<CommandType> commands() throws IOException {
        try (InputStream config = Objects.requireNonNull(Reference.class.getResourceAsStream("/plugins.config"))) {
            return MENU_ENTRY
                    .matcher(new String(config.readAllBytes(), StandardCharsets.UTF_8))
                    .results()
                    .map(entry -> CommandType.named(entry.group(1)))
                    .toList();
        }
    }

    static String markdown() throws IOException {
        StringBuilder page = new StringBuilder("""
                # Fiji commands

                Every command is under Plugins > CosmicRIM. [fiji.md](fiji.md) shows how to call them from macros and scripts.
                In a script, a key such as `every-step` is spelt `everyStep`.

                <!-- Generated: java -cp 'target/app/lib/*' org.cosmicrim.imagej.Reference > docs/commands.md -->
                """);
        for (CommandType type : commands()) {
            page.append("\n## " + type.label() + "\n\n" + type.description() + "\n\nClass: `"
                    + type.type().getName() + "`\n");
            if (!type.settings().isEmpty()) {
                page.append("\n| Key | In the dialog | Default | Meaning |\n|---|---|---|---|\n");
                rows(type).forEach(row -> page.append("| " + String.join(" | ", row) + " |\n"));
            }
            if (!type.outputs().isEmpty()) {
                page.append("\n| Output | Type | Meaning |\n|---|---|---|\n");
            }
            for (Field output : type.outputs()) {
                Parameter declared = output.getAnnotation(Parameter.class);
                page.append("| " + output.getName() + " | " + output.getType().getSimpleName()
                        + (declared.label().isEmpty() ? "" : ", shown as " + declared.label()) + " | "
                        + declared.description() + " |\n");
            }
        }
        return page.toString();
    }

    static String html(CommandType type) {
        return rows(type).stream()
                .map(row -> "<tr valign=top><td><b>" + row.get(1) + "</b></td><td>" + row.get(3) + "</td><td><code>"
                        + row.get(0) + "</code></td></tr>")
                .collect(Collectors.joining(
                        "",
                        "<html><body width=640><h2>" + type.label() + "</h2><p>" + type.description()
                                + "</p><br><table><tr><th align=left>Setting</th><th align=left>Meaning</th><th align=left>Macro key</th></tr>",
                        "</table></body></html>"));
    }

    /** Key, label, default and meaning. */
    private static List<List<String>> rows(CommandType type) {
        CosmicCommand blank = type.create();
        return type.settings().stream()
                .map(setting -> List.of(
                        setting.key(),
                        setting.label(),
                        type.takesActiveImage(setting)
                                ? "the active image"
                                : setting.isRequired() ? "required" : setting.text(blank),
                        setting.description()
                                + (setting.choices().isEmpty()
                                        ? ""
                                        : " One of: " + String.join(", ", setting.choices()) + ".")))
                .toList();
    }
}
