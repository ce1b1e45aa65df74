package org.cosmicrim.command;

import ij.ImagePlus;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.numeric.RealType;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.io.OutputGuard;
import org.cosmicrim.io.OutputKind;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;

@Plugin(
        type = Command.class,
        label = "Save Volume",
        description =
                "Saves the image as FITS, TIFF, HDF5 or NumPy, with its box, redshift and history. A hyperstack's frames go to NAME-001.fits and so on.",
        headless = true)
public final class SaveVolume extends CosmicCommand {
    @Parameter(label = "Volume", description = "The image to save.", persist = false)
    public RandomAccessibleInterval<? extends RealType<?>> input;

    @Parameter(
            label = "File",
            description = "A name that ends in .fits, .tif, .h5 or .npy.",
            style = FileWidget.SAVE_STYLE,
            persist = false)
    public File output;

    @Parameter(label = Help.BOX_LABEL, description = Help.BOX, required = false, persist = false)
    public @Nullable Double box;

    @Parameter(label = "Overwrite", description = Help.OVERWRITE, required = false, persist = false)
    public boolean overwrite;

    @Override
    protected void execute() {
        DescribedImage image = DescribedImage.of(input);
        List<Volume> volumes = image.eachFrame(frame -> image.volume(frame, box));
        List<Path> files = IntStream.rangeClosed(1, volumes.size())
                .mapToObj(frame -> volumes.size() == 1 ? output.toPath() : numbered(frame))
                .toList();
        OutputGuard guard = new OutputGuard(List.of(), overwrite);
        files.forEach(
                file -> guard.reserve(file, OutputKind.ofVolume(volumes.get(0).description())));
        for (int frame = 0; frame < files.size(); frame++) {
            progress().advance(frame, files.size());
            DataFiles.write(volumes.get(frame), files.get(frame));
            progress().note("wrote " + files.get(frame).toAbsolutePath());
        }
    }

    @Override
    public Map<String, Object> statedValues(ImagePlus image) {
        return Stated.box(image);
    }

    private Path numbered(int frame) {
        return output.toPath()
                .resolveSibling(
                        output.getName().replaceFirst("\\.[^.]*$", String.format(Locale.ROOT, "-%03d$0", frame)));
    }
}
