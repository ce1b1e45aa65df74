// Reconstructs each frame of a hyperstack. The two frames here are the sample and its mirror image.
run("Open Sample", "");
withMirrorImage("check-21-initial.fits", "truths");
withMirrorImage("check-21-painted.fits", "halos");
run("Reconstruct Initial Field", "");
run("Compare Fields", "truth=truths");

function withMirrorImage(source, title) {
    selectImage(source);
    run("Duplicate...", "title=mirrored duplicate");
    run("Flip Horizontally", "stack");
    run("Concatenate...", "title=" + title + " open image1=[" + source + "] image2=mirrored");
}
