// The sample from start to finish: open it, reconstruct it, score the result and look at it in 3D.
run("Open Sample", "");
run("Reconstruct Initial Field", "remodel");
result = getImageID();
run("Compare Fields", "truth=check-21-initial.fits");
print("Recovered " + getResult("bits", nResults - 1) + " bits");
selectImage(result);
run("View in 3D", "");
