package org.cosmicrim.io;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.cosmicrim.BadInputException;

/**
 * Writes a file by way of a hidden folder that is named after it. Whoever next has that file to write can then tell what
 * a killed process left, with no lock and no search, and without touching the work of other processes in the same folder.
 */
public final class Staging {
    private Staging() {}

    /** The writer must make the path that it is given, whose name ends like the target's. */
    public static void write(Path target, Consumer<Path> writer) {
        Path folder = folderFor(target);
        Path staged = folder.resolve(Long.toHexString(new SplittableRandom().nextLong()) + "-" + target.getFileName());
        folder.toFile().deleteOnExit();
        staged.toFile().deleteOnExit();
        try {
            writer.accept(staged);
            Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (BadInputException e) {
            throw new BadInputException(
                    String.valueOf(e.getMessage()).replace(staged.toString(), target.toString()), e);
        } catch (IOException e) {
            throw new BadInputException(
                    target
                            + ": cannot be put in place; check that no other process is writing it, and its folder's permissions",
                    e);
        } finally {
            staged.toFile().delete();
            folder.toFile().delete();
        }
    }

    /** Removes what a killed writer of this file left. Anything newer than {@code started} has a live writer. */
    public static void tidy(Path target, Instant started) {
        File folder = folderFor(target).toFile();
        File[] leftovers = folder.listFiles(file -> file.lastModified() <= started.toEpochMilli());
        if (leftovers != null && !Files.isSymbolicLink(folder.toPath())) {
            Arrays.stream(leftovers).forEach(File::delete);
            folder.delete();
        }
    }

    private static Path folderFor(Path target) {
        return target.resolveSibling("." + target.getFileName() + ".partial");
    }
}
