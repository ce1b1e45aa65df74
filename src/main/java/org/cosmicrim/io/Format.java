package org.cosmicrim.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.cosmicrim.BadInputException;
import org.cosmicrim.io.table.TextRows;

/** The kinds of file that hold catalogues and volumes, told by the name's ending or else by the first bytes. */
enum Format {
    FITS("a FITS file", ".*\\.(fits?|fts)(\\.(gz|fz))?", "SIMPLE  ="),
    TIFF("a TIFF stack", ".*\\.tiff?", "II*\0", "MM\0*"),
    NUMPY("a NumPy array", ".*\\.npy", NumpyHeader.MAGIC),
    NUMPY_ARCHIVE("a NumPy archive", ".*\\.npz"),
    HDF5("an HDF5 file", ".*\\.(hdf5?|h5|he5)", "\u0089HDF"),
    QUIJOTE("a Quijote FoF table", QuijoteFiles.CHUNK.pattern()),
    PINOCCHIO("a binary Pinocchio catalogue", "", "\b\0\0\0"),
    BIGFILE("a BigFile", ""),
    TEXT("a text table in UTF-8", "");

    private static final int SIGNATURE_BYTES = 512;

    final String description;

    private final String names;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<String> starts;

    Format(String description, String names, String... starts) {
        this.description = description;
        this.names = names;
        this.starts = List.of(starts);
    }

    static Optional<Format> named(Path file) {
        String name = String.valueOf(file.getFileName());
        return Arrays.stream(values())
                .filter(format -> !name.isEmpty() && name.matches("(?is)" + format.names))
                .findFirst();
    }

    static Format of(Path file) {
        if (Files.isDirectory(file)) {
            return BIGFILE;
        }
        Optional<Format> named = named(file);
        // Quijote's files start with a row count, which may equal any signature.
        return named.filter(format -> format == QUIJOTE)
                .orElseGet(() -> FileAccess.read(
                        file,
                        named.map(format -> format.description).orElse("a readable file"),
                        path -> detectFormat(path, named)));
    }

    private static Format detectFormat(Path file, Optional<Format> named) throws IOException {
        // The FITS library detects compression by itself, whatever the name says.
        try (InputStream stream = named.isPresent() ? Files.newInputStream(file) : TextRows.bytes(file)) {
            String start = new String(stream.readNBytes(SIGNATURE_BYTES), StandardCharsets.ISO_8859_1);
            if (named.equals(Optional.of(NUMPY_ARCHIVE)) && start.startsWith("PK")) {
                return NUMPY_ARCHIVE;
            }
            Optional<Format> detected = Arrays.stream(values())
                    .filter(format -> format.starts.stream().anyMatch(start::startsWith))
                    .filter(format -> format != PINOCCHIO
                            || file.toString().contains(".catalog.out")) // any Fortran record starts so
                    .findFirst();
            if (detected.isEmpty()) {
                UnsupportedFormats.refuseIfKnown(file, start);
            } else if (TextRows.isGzipped(file) && detected.get() != FITS) {
                throw new BadInputException("this is " + detected.get().description
                        + " inside gzip, which is read only for text and FITS; decompress it");
            }
            return named.or(() -> detected).orElse(TEXT);
        }
    }

    Contents read(Path file, ReadingChoices choices) throws IOException {
        return switch (this) {
            case FITS -> FitsFiles.read(file, choices);
            case TIFF ->
                new Contents.Cube("TIFF", ImageStacks.readTiff(file, choices.side()), ImageStacks.tiffKeywords(file));
            case NUMPY -> NumpyFiles.read(file, choices);
            case NUMPY_ARCHIVE -> NumpyFiles.readArchive(file, choices);
            case HDF5 -> GadgetFiles.read(file, choices);
            case QUIJOTE -> QuijoteFiles.read(file, choices);
            case PINOCCHIO -> PinocchioFiles.readBinary(file);
            case BIGFILE -> BigFiles.read(file, choices);
            case TEXT -> TextCatalogues.read(file);
        };
    }
}
