package org.cosmicrim.imagej;

import ij.IJ;
import org.cosmicrim.Progress;

/** Progress in ImageJ's main window, and notes in its Log. */
final class StatusBar implements Progress {
    @Override
    public void advance(int done, int total) {
        IJ.showProgress((double) done / total);
    }

    @Override
    public void note(String message) {
        IJ.log("CosmicRIM: " + message); // the prefix also keeps a leading backslash from being a Log command
    }
}
