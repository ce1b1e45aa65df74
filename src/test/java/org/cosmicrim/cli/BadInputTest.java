package org.cosmicrim.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.cosmicrim.Boxes;
import org.cosmicrim.Fixtures;
import org.cosmicrim.field.Description;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.task.Sample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each fault gets exit code 2 and one line that names it, and leaves no output. */
class BadInputTest {
    private static final Path HALOS = Sample.HALOS.file();
    private static final Map<String, Object> BOX = Map.of("BOXSIZE", 400);

    @TempDir
    Path folder;

    private Run reconstruct(Path input, Object... options) {
        Path output = folder.resolve("out.fits");
        Run run = Run.of(Stream.concat(Stream.of("reconstruct", input, "-o", output), Arrays.stream(options))
                .toArray());
        assertFalse(Files.exists(output), run.err());
        return run;
    }

    private Path catalogue(Map<String, Object> keywords, Consumer<Map<String, float[]>> change) {
        Map<String, float[]> columns = Boxes.columns(i -> true);
        change.accept(columns);
        return Boxes.write(folder.resolve("bad.fits"), columns, keywords);
    }

    private Path unlabelled(Path catalogue, Object... options) {
        Path painted = folder.resolve("painted.fits");
        Run.ok(Stream.concat(Stream.of("paint", catalogue, "-o", painted), Arrays.stream(options))
                .toArray());
        DataFiles.write(ReadingChoices.ofBox(null).readVolume(painted).described(Description.UNKNOWN), painted);
        return painted;
    }

    @Test
    void dataOutsideTheModelsTraining() {
        reconstruct(HALOS, "--method", "rim", "--density", 2e-5)
                .assertRefused(HALOS, "number density is 0.00002", "--method standard");
        reconstruct(unlabelled(HALOS, "--density", 1e-5), "--method", "rim").assertRefused("painted.fits", "outside");
        reconstruct(HALOS, "--method", "rim", "--redshift", 2).assertRefused("redshift is 2");
        reconstruct(HALOS, "--method", "rim", "--grid", 32).assertRefused("cell size is 12.5");
        reconstruct(HALOS, "--method", "rim", "--grid", 66).assertRefused("multiples of 4");
        reconstruct(catalogue(Map.of("BOXSIZE", 400, "SIGMA8", 0.95), c -> {}), "--method", "rim")
                .assertRefused("linear power");
        reconstruct(HALOS, "--model", "paper", "--density", 2.5e-4).assertRefused("number density is 0.00025");
        reconstruct(HALOS, "--start", "noise").assertRefused("--start", "not used by rim");
        reconstruct(HALOS, "--method", "adam", "--grid", 32, "--start", Sample.INITIAL.file())
                .assertRefused("the start has 64x64x64");

        reconstruct(Sample.INITIAL.file()).assertRefused("linear field already");
        reconstruct(Sample.PAINTED.file(), "--weight", "number").assertRefused("weights by mass");
    }

    @Test
    void redshiftSpaceIsNoticed() throws IOException {
        try (var fits = new nom.tam.fits.Fits(HALOS.toFile())) {
            short[] velocity = (short[]) ((nom.tam.fits.TableHDU<?>) fits.getHDU(1)).getColumn("VY");
            Path distorted = catalogue(
                    BOX,
                    c -> c.computeIfPresent(
                            "Y", (name, y) -> Fixtures.tabulate(y.length, i -> y[i] + velocity[i] / 100.0)));
            reconstruct(distorted).assertRefused("along y", "redshift space");
        }
    }

    @Test
    void faultyCatalogues() {
        reconstruct(catalogue(Map.of(), c -> {})).assertRefused("bad.fits", "--box");
        reconstruct(catalogue(BOX, c -> c.remove("Y"))).assertRefused("X, Z, MASS");
        reconstruct(catalogue(BOX, c -> c.remove("MASS")), "--weight", "mass").assertRefused("no MASS column");
        reconstruct(catalogue(BOX, c -> c.get("X")[6] = Float.NaN)).assertRefused("row 7");
        reconstruct(catalogue(BOX, c -> c.get("MASS")[0] = -1)).assertRefused("row 1", "mass");
        reconstruct(catalogue(Map.of("BOXSIZE", 400, "TUNIT1", "deg"), c -> {})).assertRefused("'deg'", "--units");
        reconstruct(HALOS, "--units", "furlongs").assertRefused("furlongs");
        reconstruct(HALOS, "--columns", "mass=M200").assertRefused("M200", "VZ, MASS");
        reconstruct(catalogue(Map.of("BOXSIZE", "large"), c -> {})).assertRefused("BOXSIZE");
        reconstruct(HALOS, "--box", 300).assertRefused("beyond a box of 300");
        reconstruct(HALOS, "--box", 500).assertRefused("empty");
        reconstruct(HALOS, "--box", -1).assertRefused("positive");
        reconstruct(HALOS, "--grid", 100_000).assertRefused("at most 640^3");
        reconstruct(HALOS, "--grid", 600, "--method", "standard").assertRefused("GB");
    }

    @Test
    void faultyArguments() {
        reconstruct(HALOS, "--method", "magic").assertRefused("--method");
        reconstruct(HALOS, "--bias", 2).assertRefused("--bias");
        reconstruct(HALOS, "--model", HALOS).assertRefused(HALOS, "not a CosmicRIM model");
        reconstruct(HALOS, "--truth", HALOS).assertRefused("this is a catalogue");
        reconstruct(HALOS, "--truth", Sample.INITIAL.file(), "--grid", 32).assertRefused("one grid");
        reconstruct(folder).assertRefused("folder");
        Run.of("paint", HALOS, "-o", folder.resolve("out.npz")).assertRefused(".fits or .tif");
        Run.of("bench", "everything").assertRefused("gradient");
    }

    @Test
    void nothingIsOverwrittenByASlip() throws IOException {
        Path truth = Files.copy(Sample.INITIAL.file(), folder.resolve("a-initial.fits"));
        Run.of("paint", HALOS, "-o", truth).assertRefused("--overwrite");
        Run.of("forward", truth, "-o", folder.resolve(".").resolve("a-initial.fits"), "--overwrite")
                .assertRefused("also an input");
        Run.of("compare", truth, truth, "--plot", truth).assertRefused(".png");
        assertEquals(-1, Files.mismatch(truth, Sample.INITIAL.file()));
        Run.of("reconstruct", HALOS, Files.copy(HALOS, folder.resolve(HALOS.getFileName())), "-o", folder)
                .assertRefused("both be written");
        Run.ok("paint", HALOS, "-o", truth, "--overwrite");
        Run.ok("paint", HALOS, "-o", truth);
    }
}
