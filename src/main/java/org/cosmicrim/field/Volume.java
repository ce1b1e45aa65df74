package org.cosmicrim.field;

import java.util.DoubleSummaryStatistics;
import net.imglib2.Cursor;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.img.Img;
import net.imglib2.img.array.ArrayImgs;
import net.imglib2.type.numeric.RealType;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.view.Views;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.cosmology.Growth;

/** A field of finite values on a box, x fastest. Nothing changes the values once the volume is made. */
public final class Volume implements Dataset {
    private final float[] values;
    private final Box box;
    private final Description description;

    public Volume(float[] values, Box box, Description description) {
        if (values.length != box.grid().cells()) {
            throw new IllegalArgumentException(values.length + " values do not fill " + box);
        }
        for (int i = 0; i < values.length; i++) {
            if (!Float.isFinite(values[i])) {
                Grid grid = box.grid();
                throw new BadInputException("the voxel at x=" + i % grid.nx() + ", y=" + i / grid.nx() % grid.ny()
                        + ", z=" + i / grid.nx() / grid.ny() + " is " + values[i]
                        + "; give a full box without NaN or infinity");
            }
        }
        this.values = values;
        this.box = box;
        this.description = description;
    }

    private Volume(Volume checked, Description description) {
        values = checked.values;
        box = checked.box;
        this.description = description;
    }

    /** The grid of an image, which must be 3D. */
    public static Grid gridOf(RandomAccessibleInterval<?> image) {
        if (image.numDimensions() != 3) {
            throw new BadInputException("the image has " + image.numDimensions() + " dimensions; give a 3D volume");
        }
        return Box.checkedGrid(image.dimension(0), image.dimension(1), image.dimension(2));
    }

    /** Copies an image of any real type. */
    public static Volume copyOf(
            RandomAccessibleInterval<? extends RealType<?>> image, Box box, Description description) {
        float[] values = new float[gridOf(image).cells()];
        Cursor<? extends RealType<?>> cursor = Views.flatIterable(image).cursor();
        for (int i = 0; i < values.length; i++) {
            values[i] = cursor.next().getRealFloat();
        }
        return new Volume(values, box, description);
    }

    public float[] values() {
        return values;
    }

    /** The values as an ImgLib2 image, without a copy. */
    public Img<FloatType> image() {
        return ArrayImgs.floats(
                values, box.grid().nx(), box.grid().ny(), box.grid().nz());
    }

    public Box box() {
        return box;
    }

    @Override
    public Description description() {
        return description;
    }

    public Volume described(Description other) {
        return new Volume(this, other);
    }

    public DoubleSummaryStatistics statistics() {
        DoubleSummaryStatistics statistics = new DoubleSummaryStatistics();
        for (float value : values) {
            statistics.accept(value);
        }
        return statistics;
    }

    /** Each value times the scale, plus the offset. */
    public Volume rescaled(double scale, double offset) {
        float[] result = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            result[i] = (float) (values[i] * scale + offset);
        }
        return new Volume(result, box, description);
    }

    /** The overdensity, whether the volume holds that, 1 + δ, or counts. */
    public Volume asOverdensity() {
        DoubleSummaryStatistics statistics = statistics();
        double mean = statistics.getAverage();
        if (statistics.getMin() == statistics.getMax()) {
            throw new BadInputException("every voxel is " + Numbers.brief(mean) + "; give a density field");
        }
        if (Math.abs(mean) < 0.05 && statistics.getMin() < -Math.abs(mean)) {
            return this;
        }
        if (statistics.getMin() >= -1e-5 * mean || Math.abs(mean - 1) < 0.01) {
            return rescaled(1 / mean, -1);
        }
        throw new BadInputException("the voxels have mean " + Numbers.brief(mean) + " and minimum "
                + Numbers.brief(statistics.getMin())
                + "; give an overdensity (mean 0), 1 + delta (mean 1) or counts (none negative),"
                + " or say what they hold (--values overdensity) or (--values density)");
    }

    /** For spectra, which leave out the mean: a density with no negative values becomes an overdensity. */
    public Volume asContrast() {
        DoubleSummaryStatistics statistics = statistics();
        return statistics.getMin() >= 0 && statistics.getMax() > 0 ? rescaled(1 / statistics.getAverage(), -1) : this;
    }

    /** Takes this to be a linear field at its stated redshift, and extrapolates it to z = 0. */
    public Volume asLinearToday() {
        if (description.content() != null && description.content() != Content.LINEAR) {
            throw new BadInputException("this is an evolved field or a displacement; give a linear initial field");
        }
        double growth = Growth.at(description.cosmologyOrDefault(), description.redshiftOrZero())
                .d1();
        return asOverdensity().rescaled(1 / growth, 0).described(description.derived(Content.LINEAR, 0));
    }
}
