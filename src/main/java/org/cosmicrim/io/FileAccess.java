package org.cosmicrim.io;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.UUID;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Failures;
import org.cosmicrim.Numbers;
import org.cosmicrim.io.table.Records;

/** Opens files so that a failure names the file and its cause, and an output is there whole or not at all. */
public final class FileAccess {
    public interface Reader<T> {
        T read(Path file) throws IOException;
    }

    public interface Writer {
        void write(OutputStream stream) throws IOException;
    }

    public interface PathWriter {
        void write(Path partial) throws IOException;
    }

    private static final long MAX_HEADER_TEXT_BYTES = 256L << 20;

    private FileAccess() {}

    /** {@code format} says what the file should be, for the message if it is not. */
    public static <T> T read(Path file, String format, Reader<T> reader) {
        return explained(file, format, path -> {
            if (!Files.isRegularFile(file)) {
                throw new BadInputException(
                        Files.isDirectory(file)
                                ? "this is a folder; name a file"
                                : FileNames.describeMissingFile(file));
            }
            if (!Files.isReadable(file)) {
                throw new BadInputException("permission denied; make the file readable");
            }
            return reader.read(file);
        });
    }

    /** The same for a path that may be a folder. */
    static <T> T explained(Path file, String format, Reader<T> reader) {
        return BadInputException.naming(file, () -> {
            try {
                return reader.read(file);
            } catch (BadInputException e) {
                throw e;
            } catch (IOException | RuntimeException e) { // the libraries report damage in unchecked ways too
                throw new BadInputException(
                        "this is not " + format + ", or it is damaged or cut short (" + rootCause(e)
                                + "); copy or save it again",
                        e);
            }
        });
    }

    /** Reads a text file of metadata or paths. Bytes that are not UTF-8 become replacement characters. */
    static String readHeaderText(Path file) throws IOException {
        if (Files.size(file) > MAX_HEADER_TEXT_BYTES) {
            throw new BadInputException(
                    file.getFileName() + " has " + Files.size(file) + " bytes; the limit is 256 MB");
        }
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    }

    /** A short stretch of a binary file. */
    static ByteBuffer littleEndian(Path file, long start, int length) throws IOException {
        try (InputStream stream = Records.inFile(file, start, length).open()) {
            return ByteBuffer.wrap(stream.readNBytes(length)).order(ByteOrder.LITTLE_ENDIAN);
        }
    }

    /** Refuses what could never fit Java's heap. */
    static void checkMemory(long bytes, String what) {
        long most = Runtime.getRuntime().maxMemory();
        if (bytes > 0.6 * most) { // large arrays must fit the old generation
            throw new BadInputException(what + " need " + Numbers.brief(bytes / 0.6e9) + " GB of memory and Java has "
                    + Numbers.brief(most / 1e9) + " GB; give it more (-Xmx), or give a smaller file");
        }
    }

    /** Writes beside the target, then renames. Missing folders are made. */
    public static void write(Path file, Writer writer) {
        writeByPath(file, partial -> {
            try (OutputStream stream =
                    new BufferedOutputStream(Files.newOutputStream(partial, StandardOpenOption.CREATE_NEW))) {
                writer.write(stream);
            }
        });
    }

    /** The same for a library that opens the file itself. */
    public static void writeByPath(Path file, PathWriter writer) {
        Path whole = file.toAbsolutePath();
        Path partial = whole.resolveSibling(".cosmicrim-" + UUID.randomUUID() + ".partial");
        partial.toFile().deleteOnExit();
        try {
            try {
                Files.createDirectories(whole.getParent());
                writer.write(partial);
                Files.move(partial, whole, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException | RuntimeException e) {
            // Libraries may wrap an IOException in an unchecked one.
            if (e instanceof RuntimeException unchecked && !(Failures.getRootCause(e) instanceof IOException)) {
                throw unchecked;
            }
            throw new BadInputException(
                    file + ": cannot be written (" + rootCause(e)
                            + "); check the folder, its permissions and its free space",
                    e);
        }
    }

    public static void writeText(Path file, String text) {
        write(file, stream -> stream.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    /** Equal for two names of one file. */
    public static Path identity(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException missing) {
            return file.toAbsolutePath().normalize();
        }
    }

    static String rootCause(Throwable failure) {
        return Objects.requireNonNullElse(Failures.getRootCause(failure).getMessage(), "unexpected end or content");
    }
}
