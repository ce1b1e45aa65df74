package org.cosmicrim.command;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ij.measure.ResultsTable;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import net.imglib2.img.Img;
import net.imglib2.img.array.ArrayImgs;
import net.imglib2.type.numeric.integer.UnsignedShortType;
import net.imglib2.view.Views;
import nom.tam.fits.Fits;
import nom.tam.util.ArrayFuncs;
import org.cosmicrim.Fixtures;
import org.cosmicrim.Progress;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.task.Sample;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.scijava.Context;
import org.scijava.command.CommandModule;
import org.scijava.command.CommandService;

/** The commands as Groovy, Jython and PyImageJ call them: through CommandService, on ImgLib2 images. */
class ScriptingTest {
    private static Context context;

    @BeforeAll
    static void start() {
        context = new Context(CommandService.class);
    }

    @AfterAll
    static void stop() {
        context.close();
    }

    private static CommandModule run(Class<? extends CosmicCommand> command, Object... inputs) throws Exception {
        return context.service(CommandService.class).run(command, false, inputs).get();
    }

    private static float[] values(Object image) {
        return ((DescribedImage) image).volume(0, null).values();
    }

    @Test
    void resultsChainWithoutRepeatingTheBox() throws Exception {
        Object truth = run(GenerateInitialField.class, "box", 150, "seed", 3).getOutput("result");
        Object evolved = run(RunForwardModel.class, "input", truth, "b1", 0.5).getOutput("result");
        Object estimate = run(ReconstructInitialField.class, "input", evolved, "iterations", 150)
                .getOutput("result");
        ResultsTable scores = (ResultsTable)
                run(CompareFields.class, "estimate", estimate, "truth", truth).getOutput("scores");
        assertTrue(scores.getValue("r_c(0.2)", 0) > 0.95, scores.getRowAsString(0));
    }

    @Test
    void countsInAnOffsetFourDimensionalImageOfShortsAreReconstructedFrameByFrame() throws Exception {
        Volume painted = ReadingChoices.ofBox(null).readVolume(Sample.PAINTED.file());
        Img<UnsignedShortType> counts = ArrayImgs.unsignedShorts(64, 64, 64, 2);
        int i = 0;
        for (UnsignedShortType count : counts) {
            count.setReal(100 * (1 + painted.values()[i++ % painted.values().length]));
        }
        DescribedImage result = (DescribedImage)
                run(RunStandardReconstruction.class, "input", Views.translate(counts, -5, 7, 1, 3), "box", 400)
                        .getOutput("result");
        assertArrayEquals(new long[] {64, 64, 64, 2}, result.dimensionsAsLongArray());
        float[] expected = values(run(RunStandardReconstruction.class, "input", painted.image(), "box", 400)
                .getOutput("result"));
        Fixtures.assertClose(expected, result.volume(1, null).values(), 0.01);
        assertEquals(
                result.volume(1, null).values()[3 + 64 * (2 + 64)],
                result.getAt(3, 2, 1, 1).get());
    }

    @Test
    void aCommandCanBeFilledInAndRunWithoutAContext() {
        PowerSpectrum command = new PowerSpectrum();
        command.input = ArrayImgs.doubles(8, 8);
        Fixtures.assertRefused("2 dimensions", command);
        command.input = ArrayImgs.floats(Fixtures.gaussian(32 * 32 * 32, 1), 32, 32, 32);
        Fixtures.assertRefused("box size is not stated", command);
        command.box = 64.0;
        command.run();
        assertEquals(8, command.table.getValue("P", 14), 0.6); // unit white noise has the cell's volume as its power
    }

    @Test
    void openVolumeTakesTheExtensionNamed() throws IOException {
        OpenVolume command = new OpenVolume();
        command.input = Fixtures.resource("forward-32.fits").toFile();
        command.dataset = "PSIX";
        command.run();
        try (Fits fits = new Fits(command.input)) {
            assertArrayEquals(
                    (float[]) ArrayFuncs.flatten(fits.getHDU("PSIX").getKernel()),
                    command.result.volume(0, null).values());
        }
        command.dataset = "absent";
        Fixtures.assertRefused("no data in an extension 'absent'", command);
    }

    @Test
    void aCancelledNetworkStopsBetweenLayersAndTheNextRunIsRight() {
        ReconstructInitialField command = new ReconstructInitialField();
        command.input = OpenSample.open(Sample.PAINTED);
        command.engine = "nd4j";
        command.run();
        ReconstructInitialField cancelled = new ReconstructInitialField();
        cancelled.input = command.input;
        cancelled.engine = "nd4j";
        cancelled.reportTo(new Progress() {
            @Override
            public void advance(int done, int total) {
                if (done > 0) {
                    cancelled.cancel("enough");
                }
            }

            @Override
            public void note(String message) {}
        });
        assertThrows(CancellationException.class, cancelled::run);
        float[] before = values(command.result);
        command.run();
        assertArrayEquals(before, values(command.result));
    }
}
