package org.cosmicrim.io;

import ij.ImagePlus;
import ij.ImageStack;
import ij.io.FileInfo;
import ij.io.FileSaver;
import ij.io.Opener;
import ij.io.TiffDecoder;
import ij.measure.Calibration;
import ij.process.ImageProcessor;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Volume;
import org.jspecify.annotations.Nullable;

/** Volumes as ImageJ stacks, and so as TIFF files. The keywords travel in the image's info text. */
public final class ImageStacks {
    private ImageStacks() {}

    /** A calibrated 32-bit stack with its own copy of the values. */
    public static ImagePlus toImage(String title, Volume volume) {
        ImagePlus image = toImage(title, volume.box().grid(), List.of(volume.values()), Keywords.of(volume));
        DoubleSummaryStatistics statistics = volume.statistics();
        image.setDisplayRange(statistics.getMin(), statistics.getMax());
        return image;
    }

    /** The same for the frames of a hyperstack. */
    public static ImagePlus toImage(String title, Grid grid, List<float[]> frames, Keywords keywords) {
        int sheet = grid.nx() * grid.ny();
        ImageStack stack = new ImageStack(grid.nx(), grid.ny());
        for (float[] values : frames) {
            for (int z = 0; z < grid.nz(); z++) {
                stack.addSlice(null, Arrays.copyOfRange(values, z * sheet, (z + 1) * sheet));
            }
        }
        ImagePlus image = new ImagePlus(title, stack);
        image.setDimensions(1, grid.nz(), frames.size());
        image.setOpenAsHyperStack(frames.size() > 1);
        keywords.number("CDELT1").ifPresent(cellSize -> {
            Calibration calibration = image.getCalibration();
            calibration.setUnit(Keywords.UNIT);
            calibration.pixelWidth = cellSize;
            calibration.pixelHeight = cellSize;
            calibration.pixelDepth = cellSize;
        });
        image.setProperty("Info", keywords.toText());
        return image;
    }

    public static Keywords keywords(ImagePlus image) {
        Keywords keywords = Keywords.parse(info(image));
        Calibration calibration = image.getCalibration();
        if (Keywords.isComoving(calibration.getUnit())) {
            keywords.calibrate(calibration.pixelWidth, calibration.pixelHeight, calibration.pixelDepth);
        }
        return keywords;
    }

    /** The grid of each frame. A plain stack is one frame, whichever of channels, slices and frames it runs along. */
    public static Grid frameGrid(ImagePlus image) {
        if (image.getBitDepth() == 24) {
            throw new BadInputException("this is an RGB image; give a grey-scale stack");
        }
        int depth = image.getStackSize();
        if (depth == 1) {
            throw new BadInputException("this is a 2D image; give a 3D stack");
        }
        boolean plain = Math.max(image.getNSlices(), Math.max(image.getNChannels(), image.getNFrames())) == depth;
        if (!plain && image.getNChannels() > 1) {
            throw new BadInputException("this hyperstack has " + image.getNChannels()
                    + " channels; split them, or re-order them as frames");
        }
        return Box.checkedGrid(image.getWidth(), image.getHeight(), plain ? depth : image.getNSlices());
    }

    /** The grid of an image that must hold one volume. */
    public static Grid grid(ImagePlus image) {
        Grid grid = frameGrid(image);
        if (grid.nz() != image.getStackSize()) {
            throw new BadInputException(
                    "this hyperstack holds several volumes; give one at a time, or in ImageJ use File > Open");
        }
        return grid;
    }

    /** The calibrated values of the first frame. */
    public static float[] values(ImagePlus image) {
        return values(image, 0);
    }

    public static List<float[]> frames(ImagePlus image) {
        return IntStream.range(0, image.getStackSize() / frameGrid(image).nz())
                .mapToObj(frame -> values(image, frame))
                .toList();
    }

    /**
     * ImageJ's own FITS reader flips y and ignores BSCALE, and that is undone here. It leaves the raw header as the
     * image's info, which also survives duplicating the image and saving it as TIFF.
     */
    private static float[] values(ImagePlus image, int frame) {
        Grid grid = frameGrid(image);
        boolean fromFitsReader = info(image).startsWith("SIMPLE  =");
        Keywords header = fromFitsReader ? keywords(image) : new Keywords();
        double scale = header.number("BSCALE").orElse(1.0);
        double stated = header.number("BZERO").orElse(0.0);
        double zero = scale == 1 && stated == 32768 ? 0 : stated; // the reader does know unsigned shorts
        float[] table = image.getCalibration().getCTable();
        float[] values = new float[grid.cells()];
        for (int z = 0; z < grid.nz(); z++) {
            ImageProcessor slice = image.getStack().getProcessor(frame * grid.nz() + z + 1);
            slice.setCalibrationTable(table);
            float[] pixels = (float[]) slice.convertToFloat().getPixels();
            for (int y = 0; y < grid.ny(); y++) {
                int from = (fromFitsReader ? grid.ny() - 1 - y : y) * grid.nx();
                System.arraycopy(pixels, from, values, (z * grid.ny() + y) * grid.nx(), grid.nx());
            }
        }
        for (int i = 0; fromFitsReader && i < values.length; i++) {
            values[i] = (float) (values[i] * scale + zero);
        }
        return values;
    }

    private static String info(ImagePlus image) {
        return Objects.requireNonNullElse(image.getInfoProperty(), "");
    }

    static Volume readTiff(Path file, @Nullable Double side) throws IOException {
        FileInfo[] pages = pages(file);
        int depth = Math.max(pages.length, pages[0].nImages);
        if (depth > 1) {
            Box.checkedGrid(pages[0].width, pages[0].height, depth);
        }
        for (FileInfo page : pages) { // ImageJ would fill what is missing with zeros
            long end = page.compression > FileInfo.COMPRESSION_NONE
                    ? page.stripOffsets[page.stripOffsets.length - 1]
                            + (long) page.stripLengths[page.stripLengths.length - 1]
                    : page.getOffset() + (long) page.width * page.height * page.getBytesPerPixel() * page.nImages;
            if (end > Files.size(file)) {
                throw new IOException("it has " + Files.size(file) + " of " + end + " bytes");
            }
        }
        ImagePlus image = new Opener().openTiff(folder(file), file.getFileName().toString());
        if (image == null || image.getStackSize() != depth) {
            throw new IOException("its pages could not all be read");
        }
        Keywords keywords = keywords(image);
        return new Volume(values(image), keywords.box(grid(image), side), keywords.description());
    }

    static Keywords tiffKeywords(Path file) throws IOException {
        return Keywords.parse(Objects.requireNonNullElse(pages(file)[0].info, ""));
    }

    static void writeTiff(Volume volume, OutputStream stream) throws IOException {
        stream.write(new FileSaver(toImage("", volume)).serialize());
    }

    private static FileInfo[] pages(Path file) throws IOException {
        FileInfo[] pages = new TiffDecoder(folder(file), file.getFileName().toString()).getTiffInfo();
        if (pages == null || pages.length == 0) {
            throw new IOException("it has no TIFF header");
        }
        return pages;
    }

    private static String folder(Path file) {
        return file.toAbsolutePath().getParent() + File.separator;
    }
}
