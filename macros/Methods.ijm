// Scores each method on the sample, a row each in the Results table.
setBatchMode(true);
run("Open Sample", "");
halos = getImageID();

run("Standard Reconstruction", "");
score("standard");

selectImage(halos);
run("Reconstruct Initial Field", "method=lbfgs iterations=100");
score("L-BFGS");

selectImage(halos);
run("Reconstruct Initial Field", "method=rim weight=mass");
score("RIM from the volume");

catalogue = getDirectory("imagej") + "cosmicrim/sample-volumes/check-21-halos.fits";
run("Reconstruct Catalogue", "input=[" + catalogue + "] weight=mass");
score("RIM from the catalogue");
setBatchMode(false);

function score(method) {
    rename(method);
    run("Compare Fields", "truth=check-21-initial.fits plot=false");
    close();
}
