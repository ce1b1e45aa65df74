package org.cosmicrim.compute.nd4j;

import java.util.Optional;
import org.cosmicrim.Failures;
import org.jspecify.annotations.Nullable;

/**
 * Whether the optional native libraries load here. They fail under an old glibc, and the CPU engine runs without them.
 * This class names none of their types, so it also loads where their jars are absent.
 */
final class NativeLibraries {
    /** Why JavaCPP, which both FFTW and ND4J need, cannot load; null if it has. */
    private static final @Nullable String FAILURE = tryLoading(() -> Nd4jRuntime.loadNatives());

    private NativeLibraries() {}

    static Optional<String> getFailure() {
        return Optional.ofNullable(FAILURE);
    }

    static boolean hasFftw() {
        return FAILURE == null && Nd4jRuntime.hasFftw();
    }

    /** Returns why {@code loader} failed, or null if it did not. */
    static @Nullable String tryLoading(Runnable loader) {
        try {
            loader.run();
            return null;
        } catch (LinkageError | RuntimeException e) {
            return Failures.getRootCause(e).toString();
        }
    }
}
