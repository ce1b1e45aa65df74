package org.cosmicrim.task;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Objects;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.FileAccess;

/** A short hash of everything that a result is made from. */
public final class Fingerprint {
    private static final int PIECE = 1 << 14;
    private static final int BYTES_KEPT = 12;

    private final MessageDigest digest;

    public Fingerprint() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }

    public Fingerprint add(String text) {
        digest.update((text.length() + ":" + text).getBytes(StandardCharsets.UTF_8));
        return this;
    }

    public Fingerprint addContents(Path file) {
        digest.update(FileAccess.read(file, "a file", Files::readAllBytes));
        return this;
    }

    /** The data as they were read, so it covers every chunk of a file and every option that changes the reading. */
    Fingerprint add(Halos halos) {
        add(halos.box().grid() + " " + halos.box().cellSize() + " " + halos.description());
        return halos.data() instanceof Catalogue catalogue
                ? add(catalogue.positions()).add(Objects.requireNonNullElse(catalogue.masses(), new float[0]))
                : add(((Volume) halos.data()).values());
    }

    private Fingerprint add(float[] values) {
        add(Integer.toString(values.length));
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * PIECE).order(ByteOrder.LITTLE_ENDIAN);
        for (int start = 0; start < values.length; start += PIECE) {
            int count = Math.min(PIECE, values.length - start);
            bytes.asFloatBuffer().put(values, start, count);
            digest.update(bytes.slice(0, Float.BYTES * count));
        }
        return this;
    }

    /** Ends the hash. */
    public String hex() {
        return HexFormat.of().formatHex(digest.digest(), 0, BYTES_KEPT);
    }
}
