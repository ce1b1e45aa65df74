// Reconstructs the sample 200 times, and prints the time and memory as it goes. scripts/fiji-loop runs this.
if (getArgument() == "batch")
    setBatchMode(true);
run("Open Sample", "truth=false");
halos = getImageID();
times = newArray(40);
for (done = 1; done <= 200; done++) {
    selectImage(halos);
    start = getTime();
    run("Reconstruct Initial Field", "");
    times[done % times.length] = getTime() - start;
    close();
    if (done % times.length == 0) {
        call("java.lang.System.gc");
        Array.sort(times);
        resident = split(exec("sh", "-c", "ps -o rss= -p $PPID"));
        File.append(done + " done: median " + times[times.length / 2] + " ms, heap " + round(parseFloat(IJ.currentMemory()) / 1e6)
            + " MB, resident " + round(parseFloat(resident[0]) / 1e3) + " MB", "/dev/stdout");
    }
}
run("Quit");
