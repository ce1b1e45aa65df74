package org.cosmicrim.compute;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Failures;
import org.cosmicrim.Installation;

/** The engines that a user can ask for. Each is loaded from its own folder of the installation. */
public enum EngineChoice {
    /** The fastest one that starts. */
    AUTO,
    CUDA,
    ND4J;

    /** A process can load a native library only once, so each folder has one loader. */
    private static final Map<String, EngineLoader> LOADERS = new HashMap<>();

    /** Starts the engine, or says why it cannot run here. */
    public Engine start() {
        List<String> reasons = new ArrayList<>();
        for (String folder : folders()) {
            try {
                return start(folder);
            } catch (BadInputException e) {
                reasons.add(String.valueOf(e.getMessage()));
            }
        }
        throw new BadInputException(String.join("; ", reasons) + "; 'cosmicrim info' lists the engines that run here");
    }

    /**
     * The folders to try, in order. The package with ND4J's GPU backend has a folder of its own, which only a request
     * for {@code nd4j} uses: that backend has never been run on a card, so {@code auto} does not choose it.
     */
    public List<String> folders() {
        return switch (this) {
            case AUTO -> List.of("cuda", "nd4j");
            case CUDA -> List.of("cuda");
            case ND4J -> List.of(Files.isDirectory(path("nd4j-cuda")) ? "nd4j-cuda" : "nd4j");
        };
    }

    private static Path path(String folder) {
        return Installation.home().resolve("engines").resolve(folder);
    }

    public static Engine start(String folder) {
        return using(folder, () -> provided(folder, EngineProvider.class).start());
    }

    /** Another service that an engine's folder offers. */
    public static <T> T service(String folder, Class<T> type) {
        return using(folder, () -> provided(folder, type));
    }

    private static synchronized <T> T using(String folder, Callable<T> work) {
        String failure = "the " + folder + " engine cannot start: ";
        if (!Files.isDirectory(path(folder))) {
            throw new BadInputException(failure + "it is not installed in " + path(folder));
        }
        try {
            return work.call();
        } catch (Exception | LinkageError | ServiceConfigurationError e) {
            throw new BadInputException(failure + Failures.describe(e), e);
        }
    }

    private static <T> T provided(String folder, Class<T> type) throws IOException {
        EngineLoader loader = LOADERS.get(folder);
        if (loader == null) {
            loader = new EngineLoader(path(folder));
            LOADERS.put(folder, loader);
        }
        return ServiceLoader.load(type, loader)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("its jar is missing from " + path(folder)));
    }
}
