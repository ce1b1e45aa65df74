package org.cosmicrim.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.cosmicrim.Boxes;
import org.cosmicrim.Fixtures;
import org.cosmicrim.io.ModelFiles;
import org.cosmicrim.reconstruction.Model;
import org.cosmicrim.task.Sample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every method's verdict on its own result, and the amplitudes that later commands rely on. */
class SelfCheckTest {
    private static final Path HALOS = Sample.HALOS.file();

    @TempDir
    Path directory;

    private Path getOutput() {
        return directory.resolve("result.fits");
    }

    private Run reconstruct(Path input, Object... options) {
        return Run.of(Stream.concat(Stream.of("reconstruct", input, "-o", getOutput()), Arrays.stream(options))
                .toArray());
    }

    /** The sample's number density and masses, at random positions. */
    private Path writeUnclusteredCatalogue() {
        Random random = new Random(1);
        Map<String, float[]> columns = Boxes.columns(row -> row % 8 == 0);
        columns.replaceAll((name, values) ->
                name.equals("MASS") ? values : Fixtures.tabulate(values.length, i -> 200 * random.nextDouble()));
        return Boxes.write(directory.resolve("random.fits"), columns, Map.of("BOXSIZE", 200));
    }

    @Test
    void aFailedNetworkResultIsWrittenOnlyOnRequest() {
        Model bundled = ModelFiles.bundled("catalogue-mass");
        Map<String, float[]> weights = new LinkedHashMap<>(bundled.weights());
        weights.replaceAll((name, values) -> Fixtures.tabulate(values.length, i -> 1.5 * values[i]));
        Path model = directory.resolve("faulty.rim");
        ModelFiles.pack(new Model(bundled.card(), weights)).write(model);

        reconstruct(HALOS, "--method", "rim", "--model", model)
                .assertRefused("self-check", "failed", "Likely causes", "--no-check");
        assertFalse(Files.exists(getOutput()));
        assertEquals(
                0,
                reconstruct(HALOS, "--model", model, "--no-check")
                        .assertPrints("failed")
                        .code());
        Run.of("resimulate", getOutput(), "-o", directory.resolve("restored.fits"))
                .assertRefused("failed its self-check");
    }

    @Test
    void theDefaultTriesItsFallbackBeforeItFails() {
        Run run = reconstruct(writeUnclusteredCatalogue()).assertPrints("L-BFGS is used", "failed", "Likely causes");
        assertEquals(2, run.code());
        assertFalse(Files.exists(getOutput()));
    }

    @Test
    void standardReconstructionFailsWithAWrongBias() {
        reconstruct(HALOS, "--method", "standard", "--bias", 5).assertRefused("failed", "--bias");
        reconstruct(writeUnclusteredCatalogue(), "--method", "standard", "--bias", 3)
                .assertRefused("failed");
        reconstruct(HALOS, "--method", "standard", "--bias", 2).assertPrints("passed");
    }

    @Test
    void aRunThatTheUserCutShortIsNoFailure() {
        Run run = reconstruct(
                HALOS,
                "--method",
                "adam",
                "--grid",
                32,
                "--iterations",
                10,
                "--no-calibrate",
                "--b1",
                1.09,
                "--b2",
                0.34,
                "--noise",
                100,
                "--start",
                "noise");
        assertEquals(0, run.assertPrints("not converged").code());
    }

    @ParameterizedTest
    @ValueSource(strings = {"lbfgs", "adam"})
    void optimisersAreCalibratedByDefault(String method) {
        Path truth = directory.resolve("truth.fits");
        Path restored = directory.resolve("restored.fits");
        Run.ok("resimulate", Sample.INITIAL.file(), "--no-restore", "--grid", 40, "-o", truth);

        reconstruct(HALOS, "--method", method, "--grid", 40).assertPrints("passed");
        Run score = Run.ok("compare", getOutput(), truth, "--json");
        assertEquals(score.numbers("r_c")[1], score.numbers("t_f")[1], 0.04);
        Run.ok("resimulate", getOutput(), "-o", restored);
        assertTrue(Run.ok("compare", restored, truth, "--json").numbers("r_c")[1] > 0.965);

        reconstruct(HALOS, "--method", method, "--grid", 40, "--no-calibrate").assertPrints("passed");
        assertTrue(Run.ok("compare", getOutput(), truth, "--json").numbers("t_f")[1] < 0.93);
        Run.of("resimulate", getOutput(), "-o", restored).assertRefused("not calibrated", "--no-restore");
    }

    @Test
    void resimulateRefusesStandardReconstruction() {
        reconstruct(HALOS, "--method", "standard");
        Run.of("resimulate", getOutput(), "-o", directory.resolve("restored.fits"))
                .assertRefused("standard reconstruction");
        Run.ok("resimulate", getOutput(), "-o", directory.resolve("restored.fits"), "--no-restore");
    }
}
