// Reconstructs every NAME-painted.fits in a folder into its subfolder "reconstructed", with a table of the results.
// Where NAME-initial.fits holds the truth, the table has the scores too. Try it on cosmicrim/sample-volumes.
folder = getArgument();
if (folder == "")
    folder = getDirectory("A folder of NAME-painted.fits");
folder = folder + "/";
output = folder + "reconstructed/";

setBatchMode(true);
firstRow = getValue("results.count");
files = Array.sort(getFileList(folder));
for (i = 0; i < files.length; i++) {
    if (endsWith(files[i], "-painted.fits"))
        reconstruct(substring(files[i], 0, lastIndexOf(files[i], "-painted.fits")));
}
setBatchMode(false);
if (getValue("results.count") == firstRow)
    exit("There is no NAME-painted.fits in " + folder);
updateResults();
close("Shells"); // without a Results window, as with -batch, ImageJ would save that table
Table.save(output + "results.csv", "Results");

function reconstruct(name) {
    row = getValue("results.count");
    run("Open Volume", "input=[" + folder + name + "-painted.fits]");
    halos = getImageID();
    run("Reconstruct Initial Field", "");
    result = getTitle();
    run("Save Volume", "output=[" + output + name + "-reconstructed.fits]");
    Stack.getStatistics(voxels, mean, min, max, rms);

    if (File.exists(folder + name + "-initial.fits")) {
        run("Open Volume", "input=[" + folder + name + "-initial.fits]");
        run("Compare Fields", "estimate=[" + result + "] truth=[" + getTitle() + "] plot=false");
        close();
    }
    setResult("Label", row, name);
    setResult("rms", row, rms);

    selectImage(result);
    close();
    selectImage(halos);
    close();
}
