package ij3d;

import ij.ImagePlus;

/**
 * Stands in for the 3D Viewer's class, with the three members that are called by reflection. The real addVoltex
 * returns an ij3d.Content, which nothing reads.
 */
public class Image3DUniverse {
    public static volatile ImagePlus rendered;

    private boolean shown;

    public Image3DUniverse() {}

    public void show() {
        shown = true;
    }

    public Object addVoltex(ImagePlus image) {
        if (!shown
                || (image.getType() != ImagePlus.GRAY8
                        && image.getType() != ImagePlus.COLOR_256
                        && image.getType() != ImagePlus.COLOR_RGB)) {
            throw new IllegalStateException("the viewer must be shown, and takes only 8-bit or RGB");
        }
        rendered = image;
        return this;
    }
}
