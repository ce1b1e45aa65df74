package org.cosmicrim.task;

import java.util.Arrays;
import java.util.List;
import org.cosmicrim.BadInputException;
import org.cosmicrim.compute.Engine;
import org.cosmicrim.compute.EngineChoice;

/** Which engines run on this machine. */
public final class Engines {
    private Engines() {}

    /** One line for each engine, first those that {@code auto} tries: what it runs on, or why it cannot. */
    public static List<String> report() {
        return Arrays.stream(EngineChoice.values())
                .flatMap(choice -> choice.folders().stream())
                .distinct()
                .map(Engines::status)
                .toList();
    }

    private static String status(String folder) {
        try (Engine engine = EngineChoice.start(folder)) {
            return engine.description();
        } catch (BadInputException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
