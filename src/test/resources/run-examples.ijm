// Runs every installed example on the folder given, and leaves there its Results table and the titles of its images.
output = getArgument() + "/";
examples = getDirectory("imagej") + "macros/CosmicRIM/";
names = getFileList(examples);
for (i = 0; i < names.length; i++) {
    runMacro(examples + names[i], output);
    stem = output + File.getNameWithoutExtension(names[i]);
    close("Shells");
    Table.save(stem + ".csv", "Results");
    File.saveString(String.join(getList("image.titles")), stem + ".txt");
    run("Clear Results");
    run("Close All");
}
File.saveString("", output + "finished");
run("Quit");
