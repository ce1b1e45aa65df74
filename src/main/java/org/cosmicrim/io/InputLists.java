package org.cosmicrim.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cosmicrim.BadInputException;

/** The inputs of a batch, from a folder or a text file. */
public final class InputLists {
    /** Hidden files, notes, and what sits beside halos without being halos: truths and a batch's own results. */
    private static final Pattern NOT_AN_INPUT = Pattern.compile(
            "(?is)\\..*|readme.*|slurm-.*\\.out|.*\\.(json|md|png|log|sh|sbatch|siminfo|units|configuration)|.*\\.(catalog_\\w+|hierarchy|profiles)(\\.unbound)?(\\.\\d+)?|.*-(initial|reconstructed|shifted|shifted-lattice)\\.\\w+");

    /** As Gadget, Quijote, Pinocchio and VELOCIraptor name them. Other numbered files may each be a mock of their own. */
    private static final Pattern CHUNK =
            Pattern.compile("(?s)(.*(?:(?:tab|groups)_\\d+|\\.catalog\\.out|\\.properties))\\.\\d+(\\.hdf5|\\.gz)?");

    private static final Pattern QUOTED = Pattern.compile("^([\"'])(.*)\\1$");

    private InputLists() {}

    /** Whether this is a folder of inputs. A BigFile, or a folder of one catalogue's chunks, is one input itself. */
    public static boolean isFolderOfInputs(Path path) {
        if (!Files.isDirectory(path)) {
            return false;
        }
        List<Path> entries = candidates(path);
        boolean chunks = entries.size() == 1
                && CHUNK.matcher(entries.get(0).toString()).matches()
                && !entries.get(0)
                        .toString()
                        .matches("(?s).*\\.(catalog\\.out|properties)\\..*"); // these are read by a chunk's name
        return !chunks
                && Stream.concat(Stream.of(path), entries.stream())
                        .noneMatch(block -> Files.exists(block.resolve("attr-v2")));
    }

    /** In the order of their names, which is the same on every machine. Subfolders are not searched. */
    public static List<Path> inFolder(Path folder) {
        List<Path> inputs = candidates(folder).stream()
                .filter(entry -> !isFolderOfInputs(entry))
                .toList();
        if (inputs.isEmpty()) {
            throw new BadInputException(folder + ": this folder holds no catalogues or volumes; check the path");
        }
        return inputs;
    }

    /** One chunk of a catalogue stands for them all. */
    private static List<Path> candidates(Path folder) {
        Set<String> chunkedCatalogues = new HashSet<>();
        List<Path> inputs = new ArrayList<>();
        for (Path entry : entries(folder)) {
            String name = String.valueOf(entry.getFileName());
            Matcher chunk = CHUNK.matcher(name);
            if (!NOT_AN_INPUT.matcher(name).matches() && (!chunk.matches() || chunkedCatalogues.add(chunk.group(1)))) {
                inputs.add(FileNames.toInputPath(entry.toString()));
            }
        }
        return inputs;
    }

    private static List<Path> entries(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted(Comparator.comparing(Path::toString)).toList();
        } catch (IOException | UncheckedIOException e) {
            throw new BadInputException(folder + ": this folder cannot be listed; check its permissions", e);
        }
    }

    /** One path a line, as a shell would take it. Blank lines and those that start with # are passed over. */
    public static List<Path> inList(Path list) {
        return FileAccess.read(list, "a list of paths in UTF-8", file -> {
            List<Path> inputs = FileAccess.readHeaderText(file)
                    .replace("\uFEFF", "")
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .map(line -> FileNames.toInputPath(QUOTED.matcher(line).replaceFirst("$2")))
                    .toList();
            if (inputs.isEmpty()) {
                throw new BadInputException("the list is empty; give one path a line");
            }
            return inputs;
        });
    }
}
