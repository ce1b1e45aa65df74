package org.cosmicrim.imagej;

import ij.ImagePlus;
import ij.ImageStack;
import ij.plugin.GaussianBlur3D;
import ij.process.LUT;
import java.util.Arrays;
import org.cosmicrim.BadInputException;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.ImageStacks;

/**
 * A field's peaks and voids as the 8-bit stack that viewers take. Their opacity follows brightness, so the colours are
 * black in the middle. Each tail is scaled on its own, or the voids of a halo field would never show beside its
 * clusters. {@code smoothing} is in voxels, and {@code share} is the percentage in each tail.
 */
record Extremes(double smoothing, double share) {
    private static final int CLEAR = 128;
    private static final int FAINTEST = 40;

    Extremes {
        if (!(smoothing >= 0 && smoothing <= 50)) {
            throw new BadInputException("smoothing is " + smoothing + "; give from 0 to 50 voxels");
        }
        if (!(share > 0 && share <= 50)) {
            throw new BadInputException("share is " + share + "; give a percentage above 0, up to 50");
        }
    }

    ImagePlus of(String title, Volume volume) {
        ImagePlus image = ImageStacks.toImage(title, volume);
        if (smoothing > 0) {
            GaussianBlur3D.blur(image, smoothing, smoothing, smoothing);
        }
        float[] values = ImageStacks.values(image);
        float[] sorted = values.clone();
        Arrays.sort(sorted);
        int last = sorted.length - 1;
        int tail = (int) (last * share / 100);
        int brightest = tail / 20;
        ImageStack stack = ImageStack.create(image.getWidth(), image.getHeight(), image.getStackSize(), 8);
        int sheet = image.getWidth() * image.getHeight();
        for (int i = 0; i < values.length; i++) {
            int level = CLEAR
                    + brightness(values[i], sorted[last - tail], sorted[last - brightest])
                    - brightness(-values[i], -sorted[tail], -sorted[brightest]);
            ((byte[]) stack.getPixels(i / sheet + 1))[i % sheet] = (byte) level;
        }
        stack.setColorModel(colours());
        ImagePlus extremes = new ImagePlus(title, stack);
        extremes.setCalibration(image.getCalibration());
        return extremes;
    }

    /** 0 below the threshold, then from faint up to 127. A tail of equal values, such as empty cells, is all bright. */
    private static int brightness(float value, float threshold, float top) {
        double rise = value >= top ? 1 : (value - threshold) / (top - threshold);
        return value < threshold ? 0 : (int) (FAINTEST + (CLEAR - 1 - FAINTEST) * rise);
    }

    private static LUT colours() {
        byte[][] rgb = new byte[3][256];
        for (int level = 0; level < 256; level++) {
            int strength = Math.min(2 * Math.abs(level - CLEAR), 255);
            rgb[level > CLEAR ? 0 : 2][level] = (byte) strength;
            rgb[1][level] = (byte) (strength * 2 / 5);
        }
        return new LUT(rgb[0], rgb[1], rgb[2]);
    }
}
