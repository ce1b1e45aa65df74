package org.cosmicrim.command;

import ij.ImagePlus;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.cosmicrim.BadInputException;
import org.cosmicrim.field.BoxSize;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.io.FileAccess;
import org.cosmicrim.io.ReadingChoices;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.convert.ConvertService;
import org.scijava.io.IOService;
import org.scijava.io.location.FileLocation;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;

@Plugin(
        type = Command.class,
        label = "Open Volume",
        description =
                "Opens a FITS cube the right way up, a TIFF stack, or a NumPy or HDF5 array. In Fiji, SCIFIO reads any other format.",
        headless = true)
public final class OpenVolume extends CosmicCommand {
    @Parameter(label = "File", description = "The volume to open.", style = FileWidget.OPEN_STYLE, persist = false)
    public File input;

    @Parameter(label = Help.BOX_LABEL, description = Help.BOX, required = false, persist = false)
    public @Nullable Double box;

    @Parameter(label = "Data set", description = Help.DATASET, required = false, persist = false)
    public String dataset = "";

    @Parameter(type = ItemIO.OUTPUT, description = "The volume.")
    public DescribedImage result;

    @Parameter(required = false)
    private @Nullable IOService io;

    @Parameter(required = false)
    private @Nullable ConvertService converter;

    @Override
    protected void execute() {
        Path file = input.toPath();
        if (isOurs()) {
            result = read(file, ReadingChoices.of(BoxSize.of(box), dataset));
        } else {
            DescribedImage opened = DescribedImage.of(FileAccess.read(file, "an image", this::openThroughScifio));
            result = DescribedImage.of(input.getName(), opened.eachFrame(frame -> opened.volume(frame, box)));
        }
    }

    @Override
    public boolean needsContext() {
        return input != null && !isOurs();
    }

    private boolean isOurs() {
        return DataFiles.hasKnownEnding(input.toPath());
    }

    static DescribedImage read(Path file, ReadingChoices choices) {
        return DescribedImage.of(file.getFileName().toString(), List.of(choices.readVolume(file)));
    }

    /** SCIFIO returns a Dataset, which Fiji converts to an ImagePlus with its calibration. */
    private ImagePlus openThroughScifio(Path file) throws IOException {
        Object dataset = io == null ? null : io.open(new FileLocation(file.toFile()));
        ImagePlus image = dataset == null || converter == null ? null : converter.convert(dataset, ImagePlus.class);
        if (image == null) {
            throw new BadInputException("nothing installed opens this as an image; give a .fits or .tif file,"
                    + " or use Fiji, where SCIFIO reads other formats");
        }
        return image;
    }
}
