package org.cosmicrim.io;

import java.nio.file.Path;
import org.cosmicrim.BadInputException;
import org.cosmicrim.field.BoxSize;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Dataset;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.table.ColumnChoice;
import org.cosmicrim.io.table.Units;
import org.jspecify.annotations.Nullable;

/**
 * What a user says of how to read a file; each part takes the place of what the file states. {@code dataset} names one of several groups, arrays or extensions.
 */
public record ReadingChoices(
        BoxSize boxSize,
        @Nullable Double redshift,
        ColumnChoice columns,
        Units units,
        @Nullable String dataset,
        boolean keepSubhalos) {
    public ReadingChoices {
        dataset = dataset == null || dataset.isBlank() ? null : dataset; // as a dialog leaves it
    }

    /** Everything else comes from the file. */
    public static ReadingChoices ofBox(@Nullable Double side) {
        return of(BoxSize.of(side), null);
    }

    /** The box's side along x in Mpc/h, which determines a volume's cell size. */
    public @Nullable Double side() {
        return boxSize.getSideX();
    }

    /** All that a volume needs. */
    public static ReadingChoices of(BoxSize boxSize, @Nullable String dataset) {
        return new ReadingChoices(boxSize, null, ColumnChoice.AUTOMATIC, Units.UNKNOWN, dataset, false);
    }

    public Dataset read(Path file) {
        return DataFiles.read(file, this, note -> {});
    }

    public Volume readVolume(Path file) {
        if (read(file) instanceof Volume volume) {
            return volume;
        }
        throw new BadInputException(file + ": this is a catalogue; give a volume, such as 'cosmicrim paint' makes");
    }

    public Catalogue readCatalogue(Path file) {
        if (read(file) instanceof Catalogue catalogue) {
            return catalogue;
        }
        throw new BadInputException(file + ": this is a volume; give a table of halos");
    }
}
