package org.cosmicrim.imagej;

import ij.ImagePlus;
import ij.WindowManager;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.cosmicrim.BadInputException;

/** The images that ImageJ has open, in windows or in batch mode. */
final class OpenImages {
    private OpenImages() {}

    static ImagePlus active() {
        ImagePlus image = WindowManager.getCurrentImage();
        if (image == null) {
            throw new BadInputException(
                    "no image is open; start with Open Sample, Open Volume or Generate Initial Field");
        }
        return image;
    }

    /** Oldest first. */
    static List<ImagePlus> all() {
        return Arrays.stream(Objects.requireNonNullElse(WindowManager.getIDList(), new int[0]))
                .mapToObj(WindowManager::getImage)
                .filter(Objects::nonNull)
                .toList();
    }

    static List<ImagePlus> stacks() {
        return all().stream().filter(image -> image.getStackSize() > 1).toList();
    }

    static ImagePlus titled(String title) {
        List<ImagePlus> found = all().stream()
                .filter(image -> image.getTitle().equals(title))
                .distinct()
                .toList();
        if (found.size() > 1) {
            throw new BadInputException(
                    found.size() + " images are titled '" + title + "'; rename or close all but one");
        }
        if (found.isEmpty()) {
            throw new BadInputException("no open image is titled '" + title + "'; the open ones are "
                    + all().stream().map(ImagePlus::getTitle).toList());
        }
        return found.get(0);
    }

    static String unusedTitle(String wanted) {
        List<String> used = all().stream().map(ImagePlus::getTitle).toList();
        String title = wanted;
        for (int copy = 2; used.contains(title); copy++) {
            title = wanted + "-" + copy;
        }
        return title;
    }
}
