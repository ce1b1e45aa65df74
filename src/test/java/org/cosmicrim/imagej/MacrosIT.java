package org.cosmicrim.imagej;

import static org.cosmicrim.imagej.Desktop.activeValues;
import static org.cosmicrim.imagej.Desktop.failureOf;
import static org.cosmicrim.imagej.Desktop.macro;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ij.ImagePlus;
import ij.WindowManager;
import ij.io.FileSaver;
import ij.measure.ResultsTable;
import ij.plugin.Orthogonal_Views;
import ij.process.LUT;
import ij3d.Image3DUniverse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import nom.tam.fits.BasicHDU;
import nom.tam.fits.Fits;
import org.cosmicrim.Fixtures;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.EngineChoice;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.Figures;
import org.cosmicrim.io.ImageStacks;
import org.cosmicrim.io.ModelFiles;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.spectra.Shell;
import org.cosmicrim.task.Power;
import org.cosmicrim.task.Sample;
import org.cosmicrim.task.Session;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands as macros call them, in real ImageJ. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MacrosIT {
    private static final String SMALL = "run('Generate Initial Field', 'box=100');";
    private static final String EVOLVED = SMALL + "run('Forward Model', '');";

    @TempDir
    Path folder;

    @BeforeEach
    void start() {
        Desktop.start();
        Desktop.closeImages();
    }

    @Test
    void stepsModelAndResidualAreCalibratedAndTheInputIsUnchanged() {
        macro(
                "run('Open Sample', 'truth=false'); run('Reconstruct Initial Field', 'every-step remodel=true weight=mass')");
        ImagePlus result = WindowManager.getCurrentImage();
        assertEquals("check-21-reconstructed", result.getTitle());
        assertArrayEquals(
                new int[] {
                    64,
                    64,
                    1,
                    64,
                    ModelFiles.bundled("volume-mass").card().architecture().steps()
                },
                result.getDimensions());
        assertEquals(32, result.getBitDepth());
        assertEquals("Mpc/h", result.getCalibration().getUnit());
        assertEquals(6.25, result.getCalibration().pixelDepth);
        assertEquals(-result.getDisplayRangeMin(), result.getDisplayRangeMax());
        assertArrayEquals(
                Figures.diverging().getBytes(), result.getProcessor().getLut().getBytes());

        float[] halos = ImageStacks.values(OpenImages.titled("check-21-painted.fits"));
        assertArrayEquals(
                ReadingChoices.ofBox(null).readVolume(Sample.PAINTED.file()).values(), halos);
        float[] model = ImageStacks.values(OpenImages.titled("check-21-remodelled"));
        float[] residual = ImageStacks.values(OpenImages.titled("check-21-residual"));
        Fixtures.assertClose(halos, Fixtures.tabulate(halos.length, i -> model[i] + residual[i]), 1e-6);
        assertTrue(Fixtures.dot(residual, residual) < 0.7 * Fixtures.dot(halos, halos));

        macro("selectImage('check-21-painted.fits'); run('Reconstruct Initial Field', '')");
        assertArrayEquals(ImageStacks.frames(result).get(result.getNFrames() - 1), activeValues());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run('Add...', 'value=1 stack'); run('Reconstruct Initial Field', '')",
                "run('Add...', 'value=1 stack'); run('Multiply...', 'value=0.244 stack'); run('Reconstruct Initial Field', '')",
                "run('Add...', 'value=0.4 stack'); run('Reconstruct Initial Field', 'values=overdensity')",
                "setMetadata('Info', ''); setVoxelSize(1, 1, 1, 'pixel'); run('Reconstruct Initial Field', 'box=400')"
            })
    void otherFormsOfTheSameHalosGiveTheSameField(String variant) {
        macro("run('Open Sample', 'truth=false'); run('Reconstruct Initial Field', '')");
        float[] expected = activeValues();
        macro("selectImage('check-21-painted.fits');" + variant);
        Fixtures.assertClose(expected, activeValues(), 0.02);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "run('Reconstruct Initial Field', '') | no image is open",
                SMALL + "run('Forward Model', 'b=1') | there is no option 'b'; choose from input, box,",
                SMALL + "run('Forward Model', 'b1=1,5') | b1 is '1,5'; give a number",
                SMALL + "run('Forward Model', 'b1') | b1 has no value",
                SMALL + "run('Forward Model', 'noise=-1') | the noise is -1",
                SMALL + "run('Forward Model', 'engine=abacus') | give one of auto, nd4j, cuda",
                "run('Generate Initial Field', 'grid=6.5') | give a whole number",
                "run('Open Volume', '') | input is missing",
                "run('Open Volume', 'input=absent.fits') | absent.fits: no such file",
                "run('Open Volume', 'input=LICENSE') | nothing installed opens this as an image",
                SMALL + "run('Compare Fields', 'truth=other') | no open image is titled 'other'",
                SMALL + "run('Reconstruct Initial Field', '') | this is a linear field already",
                EVOLVED + "run('Reconstruct Initial Field', 'method=rim') | use annealed L-BFGS (method=lbfgs)",
                EVOLVED + "run('Reconstruct Initial Field', 'smoothing=5') | not used by lbfgs",
                EVOLVED
                        + "run('Add...', 'value=0.4 stack'); run('Reconstruct Initial Field', '') | (values=overdensity)",
                EVOLVED + "setSlice(3); setPixel(1, 2, NaN); run('Power Spectrum', '') | x=1, y=2, z=2 is NaN",
                "newImage('flat', '32-bit noise', 16, 16, 1); run('Power Spectrum', 'box=100') | flat: this is a 2D image",
                "newImage('colour', 'RGB noise', 16, 16, 16); run('Power Spectrum', 'box=100') | colour: this is an RGB image",
                "newImage('bare', '32-bit noise', 16, 16, 16); run('Power Spectrum', '') | box size is not stated; give its side in Mpc/h (box=)",
                SMALL
                        + "run('Duplicate...', 'duplicate'); run('Flip Vertically', 'stack'); run('Compare Fields', 'truth=initial-1') | mirror image in y"
            })
    void badInputStopsTheMacroAndNamesTheCause(String code, String cause) {
        String message = String.valueOf(failureOf(code));
        assertTrue(message.contains(cause), message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "run('Duplicate...', 'duplicate');",
                "run('32-bit'); saveAs('Tiff', path + '.tif'); close(); open(path + '.tif');"
            })
    void aScaledFitsCubeFromFileOpenHasTheFilesValues(String afterOpening) throws Exception {
        Path file = folder.resolve("scaled.fits");
        short[][][] stored = new short[8][6][4];
        Random random = new Random(1);
        Arrays.stream(stored)
                .flatMap(Arrays::stream)
                .forEach(row -> IntStream.range(0, 4).forEach(x -> row[x] = (short) random.nextInt()));
        try (Fits fits = new Fits()) {
            BasicHDU<?> cube = Fits.makeHDU(stored);
            cube.addValue("BSCALE", 1 / 2048.0, "");
            cube.addValue("BZERO", 0.5, "");
            fits.addHDU(cube);
            fits.write(file.toFile());
        }
        macro("path = '" + file + "'; open(path);" + afterOpening);
        assertArrayEquals(ReadingChoices.ofBox(100.0).readVolume(file).values(), activeValues());
    }

    @Test
    void aFitsCubeFromFileOpenComparesAsItself() {
        macro("run('Open Sample', ''); open('" + Sample.INITIAL.file()
                + "'); rename('opened'); run('Compare Fields', 'truth=check-21-initial.fits')");
        assertEquals(1, ResultsTable.getResultsTable().getValue("r_c(0.4)", 0), 1e-6);
        assertEquals(1, ResultsTable.getResultsTable().getValue("t_f(0.4)", 0), 1e-6);
    }

    @Test
    void aTruthThatStatesNoBoxTakesTheEstimates() {
        macro(SMALL + "setMetadata('Info', ''); setVoxelSize(1, 1, 1, 'pixel');" + SMALL
                + "run('Compare Fields', 'truth=initial-1')");
        assertEquals(1, ResultsTable.getResultsTable().getValue("r_c(0.2)", 0), 1e-6);
    }

    @Test
    void savedFramesReopenWithTheirBiasAndForeignFilesAreKept() throws IOException {
        macro(SMALL + "run('Forward Model', 'b1=0.5 noise=10'); run('Save Volume', 'output=[" + folder + "/a b.tif]')");
        float[] saved = activeValues();
        macro("run('Open Volume', 'input=[" + folder
                + "/a b.tif]'); run('Reconstruct Initial Field', 'every-step iterations=10');"
                + "run('Save Volume', 'output=" + folder + "/stage.fits')");
        assertArrayEquals(saved, ImageStacks.values(OpenImages.titled("a b.tif")));
        Volume last = ReadingChoices.ofBox(null).readVolume(folder.resolve("stage-005.fits"));
        assertArrayEquals(ImageStacks.frames(WindowManager.getCurrentImage()).get(4), last.values());
        assertTrue(last.description().history().toString().contains("b1 = 0.5, b2 = 0, noise 10"));

        Path foreign = Files.writeString(folder.resolve("mine.fits"), "precious");
        assertTrue(failureOf(SMALL + "run('Save Volume', 'output=" + foreign + "')")
                .contains("add the option overwrite"));
        assertEquals("precious", Files.readString(foreign));
    }

    @Test
    void anImportedCatalogueIsThePaintedSampleAndHasASpectrum() {
        macro("run('Import Catalogue', 'input=[" + Sample.HALOS.file() + "]')");
        Volume painted = ReadingChoices.ofBox(null).readVolume(Sample.PAINTED.file());
        Fixtures.assertClose(painted.values(), activeValues(), 1e-5);
        macro("run('Power Spectrum', '')");
        assertEquals("Power spectrum", WindowManager.getCurrentImage().getTitle());
        assertArrayEquals(
                Session.shared(EngineChoice.AUTO).run(new Power(painted), Progress.SILENT).stream()
                        .mapToDouble(Shell::power)
                        .toArray(),
                ResultsTable.getResultsTable("Spectrum").getColumn("P"),
                1);
    }

    @Test
    void aMockIsReconstructedByThePapersMethodsAndResimulated() {
        String catalogue = "run('Reconstruct Catalogue', 'input=[" + folder + "/m-halos.fits] ";
        String scored = "'); run('Compare Fields', 'truth=m-initial plot=false');";
        List<String> methods =
                List.of("network=paper", "model=paper start=noise", "method=adam start=standard", "density=5e-4");
        macro("run('N-body Mock', 'output=[" + folder + "/m] particles=80 box=100 steps=10 seed=3');"
                + methods.stream().map(options -> catalogue + options + scored).collect(Collectors.joining())
                + "run('Resimulate', 'grid=24 gadget=[" + folder + "/ics.hdf5]');");
        assertEquals(24 * 24 * 24, activeValues().length);
        assertTrue(Files.exists(folder.resolve("ics.hdf5")));
        double[] correlations = ResultsTable.getResultsTable().getColumn("r_c(0.2)");
        assertEquals(
                methods.size(),
                Arrays.stream(correlations).filter(r -> r > 0.7).distinct().count(),
                Arrays.toString(correlations));

        macro("run('Export Cell', 'output=[" + folder + "/cell.zip] network=paper grid=8')");
        assertTrue(folder.resolve("cell.zip").toFile().length() > 2_000_000);
    }

    @Test
    void calibratingAndTrainingTakeAFolderOfSimulations() throws IOException {
        Files.copy(Sample.HALOS.file(), folder.resolve("a-halos.fits"));
        Files.copy(Sample.INITIAL.file(), folder.resolve("a-initial.fits"));
        macro("run('Calibrate Bias', 'folder=" + folder + "')");
        assertEquals(1.09, ResultsTable.getResultsTable("Calibration").getValue("b1", 0), 0.05);
        macro("run('Train Model', 'folder=" + folder + " output=" + folder
                + "/a.rim input=volume steps=1 updates=1 hold-out=0');"
                + "run('Open Sample', 'truth=false'); run('Reconstruct Initial Field', 'no-check model=" + folder
                + "/a.rim')");
        assertTrue(WindowManager.getCurrentImage()
                .getInfoProperty()
                .contains("1 steps) from a volume by mass at z = 0, with a user's model"));
    }

    @Test
    void otherFormatsGoThroughScifioAndKeepTheirCalibration() throws IOException {
        macro(SMALL + "setMetadata('Info', '')");
        float[] expected = activeValues();
        Path file =
                Files.write(folder.resolve("field #1.ics"), new FileSaver(WindowManager.getCurrentImage()).serialize());
        macro("run('Open Volume', 'input=[" + file + "]')");
        assertEquals("field #1.ics", WindowManager.getCurrentImage().getTitle());
        assertEquals(6.25, WindowManager.getCurrentImage().getCalibration().pixelWidth);
        assertArrayEquals(expected, activeValues());
    }

    @Test
    void the3dViewerGetsPeaksAndVoidsInACalibratedStackThatIsDarkBetween() {
        macro("run('Open Sample', 'truth=false'); run('View in 3D', 'share=5')");
        ImagePlus rendered = Image3DUniverse.rendered;
        assertEquals(6.25, rendered.getCalibration().pixelDepth);
        LUT colours = rendered.getProcessor().getLut();
        int[] redBlueBlack = new int[3];
        for (float level : ImageStacks.values(rendered)) {
            int excess = colours.getRed((int) level) - colours.getBlue((int) level);
            redBlueBlack[excess > 50 ? 0 : excess < -50 ? 1 : 2]++;
        }
        assertEquals(0.05, redBlueBlack[0] / Math.pow(64, 3), 0.001);
        assertEquals(0.05, redBlueBlack[1] / Math.pow(64, 3), 0.001);
        assertEquals(0, colours.getRGB(rendered.getStatistics().mode) & 0xffffff);
    }

    @Test
    void theProjectionTurnsBesideOrthogonalViews() {
        macro(SMALL + "run('View in 3D', 'viewer=projection')");
        assertEquals(72, OpenImages.titled("initial-1-rotating").getStackSize());
        assertEquals("initial-1-slices", Orthogonal_Views.getImage().getTitle());
        assertEquals(32, OpenImages.titled("initial-1").getBitDepth());
    }

    @Test
    void inBatchModeTheProjectionIsANewImage() {
        macro("setBatchMode(true);" + SMALL
                + "run('View in 3D', 'viewer=projection'); setBatchMode('exit and display')");
        assertEquals(72, OpenImages.titled("initial-1-rotating").getStackSize());
        assertEquals(16, OpenImages.titled("initial-1").getStackSize());
    }

    @Test
    void aLoopLeavesNoImagesOrTensorsBehind() {
        String loop = "setBatchMode(true); for (i = 0; i < 20; i++) { selectImage('initial-1-evolved');"
                + "run('Reconstruct Initial Field', 'iterations=10'); close(); } setBatchMode(false)";
        macro(EVOLVED + loop);
        long bytes = Session.shared(EngineChoice.AUTO).workspace().bytes();
        macro(loop);
        assertEquals(bytes, Session.shared(EngineChoice.AUTO).workspace().bytes());
        assertEquals(2, OpenImages.all().size());
    }
}
