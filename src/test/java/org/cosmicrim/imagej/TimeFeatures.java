package org.cosmicrim.imagej;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.cosmicrim.command.CalibrateBias;
import org.cosmicrim.command.CompareFields;
import org.cosmicrim.command.CosmicCommand;
import org.cosmicrim.command.DescribedImage;
import org.cosmicrim.command.ExportCell;
import org.cosmicrim.command.GenerateInitialField;
import org.cosmicrim.command.ImportCatalogue;
import org.cosmicrim.command.MakeMock;
import org.cosmicrim.command.PowerSpectrum;
import org.cosmicrim.command.ReconstructCatalogue;
import org.cosmicrim.command.ReconstructInitialField;
import org.cosmicrim.command.Resimulate;
import org.cosmicrim.command.RunForwardModel;
import org.cosmicrim.command.Setting;
import org.cosmicrim.command.TrainModel;
import org.cosmicrim.field.Box;
import org.cosmicrim.io.ReadingChoices;
import org.scijava.plugin.Plugin;

/**
 * Times each feature as a whole process, as a warm macro command and as a warm Java call, and prints a table. It runs
 * in the folder that scripts/time-features sets up.
 */
public final class TimeFeatures {
    /** Each warm time is the least of so many. */
    private static final int RUNS = 3;

    private static final List<String> IMAGES = List.of("painted.fits", "box-initial.fits");
    private static final String HALOS = "reconstruct box-halos.fits -o out.fits ";

    private record Feature(String name, String arguments, Class<? extends CosmicCommand> command, String options) {}

    private static final List<Feature> FEATURES = List.of(
            new Feature("Paint", "paint box-halos.fits -o painted.fits", ImportCatalogue.class, "input=box-halos.fits"),
            new Feature("Power", "power painted.fits", PowerSpectrum.class, "input=painted.fits plot=false"),
            new Feature(
                    "Compare",
                    "compare painted.fits box-initial.fits",
                    CompareFields.class,
                    "estimate=painted.fits truth=box-initial.fits plot=false"),
            new Feature("Generate", "generate -o linear.fits --box SIDE", GenerateInitialField.class, "box=SIDE"),
            new Feature(
                    "Forward",
                    "forward box-initial.fits -o model.fits",
                    RunForwardModel.class,
                    "input=box-initial.fits"),
            new Feature(
                    "Forward, particle-mesh",
                    "forward box-initial.fits -o model.fits --gravity pm",
                    RunForwardModel.class,
                    "input=box-initial.fits gravity=pm"),
            new Feature("Reconstruct a catalogue", HALOS, ReconstructCatalogue.class, "input=box-halos.fits"),
            new Feature(
                    "Reconstruct a volume",
                    "reconstruct painted.fits -o out.fits",
                    ReconstructInitialField.class,
                    "input=painted.fits"),
            new Feature(
                    "The best model",
                    HALOS + "--model best",
                    ReconstructCatalogue.class,
                    "input=box-halos.fits network=best"),
            new Feature(
                    "The paper's network",
                    HALOS + "--model paper",
                    ReconstructCatalogue.class,
                    "input=box-halos.fits network=paper"),
            new Feature(
                    "Standard",
                    HALOS + "--method standard",
                    ReconstructCatalogue.class,
                    "input=box-halos.fits method=standard"),
            new Feature(
                    "L-BFGS, 40 iterations, uncalibrated",
                    HALOS + "--method lbfgs --iterations 40 --no-calibrate",
                    ReconstructCatalogue.class,
                    "input=box-halos.fits method=lbfgs iterations=40 calibrate=false"),
            new Feature(
                    "Adam, 40 iterations, uncalibrated",
                    HALOS + "--method adam --iterations 40 --no-calibrate",
                    ReconstructCatalogue.class,
                    "input=box-halos.fits method=adam iterations=40 calibrate=false"),
            new Feature(
                    "Resimulate, to Gadget",
                    "resimulate box-initial.fits --gadget out.hdf5 --overwrite",
                    Resimulate.class,
                    "input=box-initial.fits gadget=out.hdf5 overwrite=true"),
            new Feature("Calibrate", "calibrate box-halos.fits", CalibrateBias.class, "folder=."),
            new Feature(
                    "Train, 2 updates",
                    "train box-halos.fits -o out.rim --updates 2 --overwrite",
                    TrainModel.class,
                    "folder=. output=out.rim updates=2 overwrite=true"),
            new Feature(
                    "Mock, 5 steps",
                    "mock -o made/m --particles CELLS --box CELLS --steps 5 --overwrite",
                    MakeMock.class,
                    "output=made/m particles=CELLS box=CELLS steps=5 overwrite=true"),
            new Feature(
                    "Export",
                    "export default -o out.zip --grid CELLS --overwrite",
                    ExportCell.class,
                    "output=out.zip grid=CELLS overwrite=true"));

    private final Box box =
            ReadingChoices.ofBox(null).readVolume(Path.of("box-initial.fits")).box();

    private TimeFeatures() {}

    /** Takes the commands that start the command line, and ImageJ on a macro. */
    public static void main(String[] commands) throws Exception {
        TimeFeatures timer = new TimeFeatures();
        List<Double> processes = new ArrayList<>();
        for (Feature feature : FEATURES) {
            processes.add(timer.process(commands[0] + " " + feature.arguments()));
        }
        List<String> macros = timer.macros(commands[1]);
        System.out.println("| Seconds at " + timer.box.grid() + " | Process | Macro | Java |\n|---|---|---|---|");
        for (int i = 0; i < FEATURES.size(); i++) {
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.1f | %.3f | %.3f |%n",
                    FEATURES.get(i).name(),
                    processes.get(i),
                    Double.parseDouble(macros.get(i)) / 1e3,
                    timer.java(FEATURES.get(i)));
        }
        System.exit(0); // ImageJ's images have started the event thread
    }

    private String sized(String text) {
        return text.replace("SIDE", Double.toString(box.length(0)))
                .replace("CELLS", Integer.toString(box.grid().nx()));
    }

    private double process(String command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = new ProcessBuilder("sh", "-c", sized(command))
                .redirectErrorStream(true)
                .start();
        String log = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IllegalStateException(command + ": " + log);
        }
        return (System.nanoTime() - start) / 1e9;
    }

    private List<String> macros(String imagej) throws IOException, InterruptedException {
        StringBuilder macro = new StringBuilder("setBatchMode(true);\n");
        IMAGES.forEach(name -> macro.append("run('Open Volume', 'input=" + name + "');\n"));
        for (Feature feature : FEATURES) {
            macro.append("""
                    least = 1e9;
                    for (i = 0; i < %s; i++) {
                        start = getTime();
                        run("%s", "%s");
                        least = minOf(least, getTime() - start);
                        while (nImages > %s) { selectImage(nImages); close(); }
                    }
                    File.append(least, getDirectory("cwd") + "macro.txt");
                    """.formatted(
                            RUNS,
                            feature.command().getAnnotation(Plugin.class).label(),
                            sized(feature.options()),
                            IMAGES.size()));
        }
        process(imagej + " " + Files.writeString(Path.of("features.ijm"), macro).toAbsolutePath());
        return Files.readAllLines(Path.of("macro.txt"));
    }

    private double java(Feature feature) throws ReflectiveOperationException {
        Map<String, String> options = MacroOptions.parse(sized(feature.options()));
        double least = Double.MAX_VALUE;
        for (int run = 0; run < RUNS; run++) {
            CosmicCommand command = feature.command().getConstructor().newInstance();
            for (Setting setting : Setting.of(feature.command())) {
                setting.set(
                        command,
                        options.getOrDefault(setting.key(), ""),
                        name -> DescribedImage.of(
                                name, List.of(ReadingChoices.ofBox(null).readVolume(Path.of(name)))));
            }
            long start = System.nanoTime();
            command.run();
            least = Math.min(least, (System.nanoTime() - start) / 1e9);
        }
        return least;
    }
}
