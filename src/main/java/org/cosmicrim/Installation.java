package org.cosmicrim;

import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.Objects;

/** Where this copy of the product keeps the files that must stay off the class path. */
public final class Installation {
    private Installation() {}

    public static String version() {
        return Objects.requireNonNullElse(Installation.class.getPackage().getImplementationVersion(), "development");
    }

    /** The folder {@code cosmicrim} beside the one that holds the jar, unless {@code -Dcosmicrim.home} names another. */
    public static Path home() {
        String chosen = System.getProperty("cosmicrim.home");
        if (chosen != null) {
            return Path.of(chosen);
        }
        try {
            URL jar = Installation.class.getProtectionDomain().getCodeSource().getLocation();
            return Path.of(jar.toURI()).resolve("../../cosmicrim").normalize();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
