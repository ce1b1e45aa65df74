package org.cosmicrim.imagej;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.scijava.Context;
import org.scijava.command.CommandInfo;
import org.scijava.command.CommandService;
import org.scijava.service.Service;

class ReferenceTest {
    @Test
    void thePageIsWhatTheDeclarationsGive() throws IOException {
        assertEquals(
                Reference.markdown(),
                Files.readString(Path.of("docs/commands.md")),
                "generate it again, as its comment says");
    }

    @Test
    void theMenuHasEveryCommandThatSciJavaFindsAndSciJavaAddsNoEntryOfItsOwn() throws IOException {
        try (Context context = new Context(CommandService.class)) {
            List<CommandInfo> found = context.service(CommandService.class).getCommands().stream()
                    .filter(info -> info.getClassName().startsWith("org.cosmicrim"))
                    .toList();
            assertEquals(
                    Reference.commands().stream()
                            .map(type -> type.type().getName())
                            .collect(Collectors.toSet()),
                    found.stream().map(CommandInfo::getClassName).collect(Collectors.toSet()));
            for (CommandInfo info : found) {
                assertTrue(info.isValid() && info.getMenuPath().isEmpty(), info.getClassName());
                info.inputs()
                        .forEach(input -> assertTrue(
                                Service.class.isAssignableFrom(input.getType())
                                        || !(input.isPersisted()
                                                || input.getDescription().isEmpty()),
                                input.getName()));
            }
        }
    }
}
