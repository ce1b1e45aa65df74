package org.cosmicrim.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.cosmicrim.BadInputException;
import org.cosmicrim.field.Content;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.FieldOrigin;

/** The kinds of file that CosmicRIM writes. A file is replaced by default only with one of its own kind. */
public enum OutputKind {
    RECONSTRUCTION("a reconstruction", ""),
    INITIAL_FIELD("an initial field", ""),
    RESIMULATED_FIELD("a field from resimulate", ""),
    PAINTED_FIELD("a painted field", ""),
    MODEL_FIELD("a forward-model field", ""),
    RESIDUAL("a residual", ""),
    DISPLACEMENT("a displacement", ""),
    OTHER_VOLUME("a volume", ""),
    SIMULATED_CATALOGUE("a simulation's halo catalogue", ".fits"),
    PAINTED_CATALOGUE("a catalogue from paint", ".fits"),
    SHIFTED_CATALOGUE("a shifted catalogue", ".fits"),
    INITIAL_CONDITIONS("Gadget initial conditions", ".hdf5"),
    PLOT("a plot", ".png"),
    SPECTRA("a batch's spectra", ".json"),
    CALIBRATION("a calibration", ".json"),
    MODEL("a model", ".rim"),
    GRAPH("an exported graph", ".zip"),
    PAPER_FIGURE("a figure of the paper", ".png"),
    PAPER_TABLE("the table of methods", ".tsv");

    private final String description;

    /** Empty for volumes, whose extension selects one of several formats. */
    private final String extension;

    OutputKind(String description, String extension) {
        this.description = description;
        this.extension = extension;
    }

    String getDescription() {
        return description;
    }

    String getExtension() {
        return extension;
    }

    /** Returns false for results of long runs, and for formats that cannot record who wrote them. */
    boolean isReplacedByDefault() {
        return this != MODEL && this != GRAPH && this != PAPER_FIGURE && this != PAPER_TABLE;
    }

    public static OutputKind ofVolume(Description description) {
        Content content = description.content();
        if (content == null) {
            return OTHER_VOLUME;
        }
        FieldOrigin origin = FieldOrigin.of(description.history());
        return switch (content) {
            case HALOS -> PAINTED_FIELD;
            case MODEL -> MODEL_FIELD;
            case RESIDUAL -> RESIDUAL;
            case DISPLACEMENT -> DISPLACEMENT;
            case LINEAR ->
                origin == FieldOrigin.RESTORED || isWrittenBy("resimulate", description)
                        ? RESIMULATED_FIELD
                        : origin.isReconstruction() ? RECONSTRUCTION : INITIAL_FIELD;
        };
    }

    private static OutputKind ofCatalogue(Description description) {
        return isWrittenBy("paint", description)
                ? PAINTED_CATALOGUE
                : isWrittenBy("reconstruct", description) ? SHIFTED_CATALOGUE : SIMULATED_CATALOGUE;
    }

    private static boolean isWrittenBy(String subcommand, Description description) {
        List<String> history = description.history();
        return !history.isEmpty()
                && history.get(history.size() - 1).matches("CosmicRIM \\S+: cosmicrim " + subcommand + " .*");
    }

    /** Returns the kind of an existing file, or empty unless CosmicRIM wrote all of it. */
    static Optional<OutputKind> detect(Path file) {
        try {
            return FileAccess.read(file, "a file of CosmicRIM's", OutputKind::readKind);
        } catch (BadInputException unreadable) {
            return Optional.empty();
        }
    }

    private static Optional<OutputKind> readKind(Path file) throws IOException {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(PLOT.extension)) {
            return Optional.of(PLOT).filter(kind -> PngFiles.isOurs(file));
        }
        if (name.endsWith(SPECTRA.extension)) {
            String text = FileAccess.readHeaderText(file);
            return SpectraFiles.isSpectra(text)
                    ? Optional.of(SPECTRA)
                    : Optional.of(CALIBRATION).filter(kind -> JsonReports.isCalibration(text));
        }
        return switch (Format.named(file).orElse(Format.TEXT)) {
            case TIFF -> detectVolume(ImageStacks.tiffKeywords(file));
            case NUMPY -> detectVolume(NumpyFiles.Single.of(file).keywords());
            case HDF5 ->
                GadgetInitialConditions.isOurs(file)
                        ? Optional.of(INITIAL_CONDITIONS)
                        : Hdf5Files.readSoleVolumeKeywords(file).flatMap(OutputKind::detectVolume);
            case FITS ->
                FitsFiles.readSoleUnitKeywords(file)
                        .filter(Keywords::isOurs)
                        .map(keywords -> keywords.values().containsKey("TFIELDS")
                                ? ofCatalogue(keywords.description())
                                : ofVolume(keywords.description()));
            default -> Optional.empty();
        };
    }

    private static Optional<OutputKind> detectVolume(Keywords keywords) {
        return Optional.of(keywords).filter(Keywords::isOurs).map(ours -> ofVolume(ours.description()));
    }
}
