package org.cosmicrim.command;

import ij.ImagePlus;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.img.array.ArrayImgs;
import net.imglib2.type.numeric.RealType;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.view.IntervalView;
import net.imglib2.view.Views;
import org.cosmicrim.BadInputException;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.Figures;
import org.cosmicrim.io.ImageStacks;
import org.cosmicrim.io.Keywords;
import org.jspecify.annotations.Nullable;

/**
 * An ImgLib2 image of x, y, z and perhaps frames, with a title and the keywords that give its box and history. Every
 * command returns these, so that a script can hand one command's result to the next without repeating the box.
 */
public final class DescribedImage extends IntervalView<FloatType> {
    /** Colours saturate at this many times the r.m.s. */
    private static final double DISPLAY_RANGE = 3;

    private final String title;
    private final Grid grid;
    private final List<float[]> frames;
    private final Keywords keywords;

    private DescribedImage(String title, Grid grid, List<float[]> frames, Keywords keywords) {
        this(view(grid, frames), title, grid, frames, keywords);
    }

    private DescribedImage(
            RandomAccessibleInterval<FloatType> view,
            String title,
            Grid grid,
            List<float[]> frames,
            Keywords keywords) {
        super(view, view);
        this.title = title;
        this.grid = grid;
        this.frames = frames;
        this.keywords = keywords;
    }

    private static RandomAccessibleInterval<FloatType> view(Grid grid, List<float[]> frames) {
        List<RandomAccessibleInterval<FloatType>> images = frames.stream()
                .<RandomAccessibleInterval<FloatType>>map(
                        values -> ArrayImgs.floats(values, grid.nx(), grid.ny(), grid.nz()))
                .toList();
        return images.size() == 1 ? images.get(0) : Views.stack(images);
    }

    /** Copies an ImageJ stack or hyperstack, with its calibration and the keywords in its info. */
    public static DescribedImage of(ImagePlus image) {
        return BadInputException.naming(
                image.getTitle(),
                () -> new DescribedImage(
                        image.getTitle(),
                        ImageStacks.frameGrid(image),
                        ImageStacks.frames(image),
                        ImageStacks.keywords(image)));
    }

    /** Copies an image of any real type, unless it is described already. A fourth dimension counts frames. */
    public static DescribedImage of(RandomAccessibleInterval<? extends RealType<?>> image) {
        if (image instanceof DescribedImage described) {
            return described;
        }
        RandomAccessibleInterval<?> unchecked = image; // scripts have no generics
        if (!(unchecked.getAt(image.minAsLongArray()) instanceof RealType)) {
            throw new BadInputException("the image's pixels are not real numbers; give a grey-scale image");
        }
        List<RandomAccessibleInterval<? extends RealType<?>>> frames = new ArrayList<>();
        if (image.numDimensions() == 4) {
            for (long frame = image.min(3); frame <= image.max(3); frame++) {
                frames.add(Views.hyperSlice(image, 3, frame));
            }
        } else {
            frames.add(image);
        }
        Grid grid = Volume.gridOf(frames.get(0));
        Box unitless = new Box(grid, 1);
        return new DescribedImage(
                "image",
                grid,
                frames.stream()
                        .map(frame -> Volume.copyOf(frame, unitless, Description.UNKNOWN)
                                .values())
                        .toList(),
                new Keywords());
    }

    /** The volumes as frames, with the first one's keywords. */
    public static DescribedImage of(String title, List<Volume> volumes) {
        Volume first = volumes.get(0);
        return new DescribedImage(
                title, first.box().grid(), volumes.stream().map(Volume::values).toList(), Keywords.of(first));
    }

    public String title() {
        return title;
    }

    /** A title for something made from this image. */
    public String titleOf(String product) {
        return titleOf(title, product);
    }

    static String titleOf(String source, String product) {
        return source.replaceFirst("(?i)(-halos|-painted)?(\\.(fits?|fts|tiff?)(\\.gz)?)?$", "") + "-" + product;
    }

    public int frameCount() {
        return frames.size();
    }

    /** One frame, from 0. {@code side}, in Mpc/h along x, takes the place of the stated box. */
    public Volume volume(int frame, @Nullable Double side) {
        return new Volume(frames.get(frame), keywords.box(grid, side), keywords.description());
    }

    /** The box's side along x in Mpc/h, if the image states a box that fits it. */
    @Nullable
    Double statedSide() {
        return Stated.side(keywords, grid);
    }

    /** Does the work for each frame, and names the image and the frame in any complaint. */
    <T> List<T> eachFrame(IntFunction<T> work) {
        return IntStream.range(0, frames.size())
                .mapToObj(frame -> BadInputException.naming(
                        frames.size() == 1 ? title : title + ", frame " + (frame + 1), () -> work.apply(frame)))
                .toList();
    }

    /** A calibrated 32-bit copy, coloured from blue through white at zero to red. */
    public ImagePlus toImagePlus() {
        ImagePlus image = ImageStacks.toImage(title, grid, frames, keywords);
        double squares = 0;
        for (float value : frames.get(frames.size() - 1)) {
            squares += Float.isFinite(value) ? (double) value * value : 0;
        }
        double limit = DISPLAY_RANGE * Math.sqrt(squares / grid.cells());
        image.setLut(Figures.diverging());
        image.setDisplayRange(-limit, limit);
        return image;
    }
}
