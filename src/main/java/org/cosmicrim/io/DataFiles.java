package org.cosmicrim.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Dataset;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Volume;
import org.jspecify.annotations.Nullable;

/** Reads catalogues and volumes in any format that we know, and writes them in the one that the file's name gives. */
public final class DataFiles {
    private static final Pattern WRITTEN = Pattern.compile("(?is).*\\.(fits?|fts|tiff?|npy|h5|hdf5)");
    private static final int PREVIEWED_ROWS = 1000;

    private DataFiles() {}

    /** {@code side}, in Mpc/h, takes the place of the box size that the file states. {@link ReadingChoices} can say more. */
    public static Dataset read(Path file, @Nullable Double side) {
        return ReadingChoices.ofBox(side).read(file);
    }

    /** Tells {@code notes} how the file is read, a line at a time, even if it is then refused. */
    public static Dataset read(Path file, ReadingChoices choices, Consumer<String> notes) {
        return open(file, choices, notes, contents -> dataset(contents, choices, notes));
    }

    /** Like {@link #read}, but of a large table only the first rows are looked at, and only its description returned. */
    public static Glance glance(Path file, ReadingChoices choices, Consumer<String> notes) {
        return open(file, choices, notes, contents -> {
            if (contents instanceof Contents.Rows rows && rows.table().isLarge()) {
                return new Glance(new CatalogueReader(rows, choices, notes).preview(PREVIEWED_ROWS), null);
            }
            Dataset whole = dataset(contents, choices, notes);
            return new Glance(whole.description(), whole);
        });
    }

    public record Glance(Description description, @Nullable Dataset whole) {}

    private interface Use<T> {
        T of(Contents contents) throws IOException;
    }

    private static <T> T open(Path named, ReadingChoices choices, Consumer<String> notes, Use<T> use) {
        Path file =
                Files.isDirectory(named) ? FileAccess.explained(named, "a readable folder", DataFiles::within) : named;
        Format format = Format.of(file);
        FileAccess.Reader<T> reader = path -> {
            Contents contents = format.read(path, choices);
            notes.accept("format: " + contents.format());
            notes.accept(contents.keywords().describeRedshift(choices.redshift()));
            notes.accept(contents.keywords().describeCosmology());
            return use.of(contents);
        };
        return format == Format.BIGFILE
                ? FileAccess.explained(file, format.description, reader)
                : FileAccess.read(file, format.description, reader);
    }

    private static Dataset dataset(Contents contents, ReadingChoices choices, Consumer<String> notes)
            throws IOException {
        if (contents instanceof Contents.Rows rows) {
            return new CatalogueReader(rows, choices, notes).read();
        }
        Volume volume = ((Contents.Cube) contents).volume();
        choices.boxSize().requireMatch(volume.box());
        return choices.redshift() == null
                ? volume
                : volume.described(volume.description().atRedshift(choices.redshift()));
    }

    /** A folder is a BigFile, or stands for the chunks of the one catalogue in it. */
    private static Path within(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> chunks = files.filter(file -> Stream.of(GadgetFiles.CHUNK, QuijoteFiles.CHUNK)
                            .anyMatch(name -> name.matcher(String.valueOf(file.getFileName()))
                                    .matches()))
                    .sorted()
                    .toList();
            if (chunks.stream()
                            .map(chunk -> chunk.toString().replaceFirst("\\.\\d+(\\.\\w+)?$", ""))
                            .distinct()
                            .count()
                    == 1) {
                return chunks.get(0);
            }
        }
        if (BigFiles.blocks(folder).isEmpty()) {
            throw new BadInputException(
                    "this is a folder, and neither a BigFile nor one catalogue's chunks; name a file");
        }
        return folder;
    }

    public static Catalogue readCatalogue(Path file, @Nullable Double side) {
        return ReadingChoices.ofBox(side).readCatalogue(file);
    }

    public static void write(Volume volume, Path file) {
        switch (getVolumeFormat(file)) {
            case TIFF -> FileAccess.write(file, stream -> ImageStacks.writeTiff(volume, stream));
            case NUMPY -> FileAccess.write(file, stream -> NumpyFiles.write(volume, stream));
            case HDF5 -> FileAccess.writeByPath(file, partial -> Hdf5Files.write(volume, partial));
            default -> FileAccess.write(file, stream -> FitsFiles.write(volume, stream));
        }
    }

    public static void write(Catalogue catalogue, Path file) {

        FileAccess.write(file, stream -> FitsTables.write(catalogue, stream));
    }

    /** Whether volumes are written under such a name. */
    public static boolean isVolumeName(Path file) {
        return WRITTEN.matcher(file.toString()).matches();
    }

    /** Whether the name alone tells a format that is read here. */
    public static boolean hasKnownEnding(Path file) {
        return Format.named(file).isPresent();
    }

    static Format getVolumeFormat(Path file) {
        return Format.named(file)
                .filter(format -> isVolumeName(file))
                .orElseThrow(
                        () -> new BadInputException(
                                file
                                        + ": the name gives no format that volumes are written in; end it in .fits or .tif, or in .npy or .h5"));
    }
}
