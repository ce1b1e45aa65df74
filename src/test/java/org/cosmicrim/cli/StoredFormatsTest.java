package org.cosmicrim.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cosmicrim.Fixtures;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.ModelFiles;
import org.cosmicrim.io.OutputGuard;
import org.cosmicrim.io.OutputKind;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.training.CheckpointFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that release 0.4.0 wrote open whole. stored-0.4.0/make.sh has the commands that made them. */
class StoredFormatsTest {
    @TempDir
    Path directory;

    private static Path getStored(String name) {
        return Fixtures.resource("stored-0.4.0/" + name);
    }

    private static Volume readVolume(Path file) {
        return ReadingChoices.ofBox(null).readVolume(file);
    }

    private static JsonElement readJsonEntry(Path archive, String name) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(archive)) {
            return JsonParser.parseString(Files.readString(zip.getPath(name)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "ranged"})
    void aModelKeepsItsCardAndItsResult(String name) throws IOException {
        Path model = getStored(name + ".rim");
        Path rewritten = directory.resolve("rewritten.rim");
        ModelFiles.pack(ModelFiles.read(model)).write(rewritten);
        assertEquals(readJsonEntry(model, "card.json"), readJsonEntry(rewritten, "card.json"));

        Path result = directory.resolve("result.fits");
        Run.ok("reconstruct", getStored("box-halos.fits"), "-o", result, "--model", model);
        Fixtures.assertClose(
                readVolume(getStored(name + "-result.fits")).values(),
                readVolume(result).values(),
                1e-4);
    }

    @Test
    void aCheckpointResumesToTheModelOfTheUnbrokenRun() throws IOException {
        Path stored = getStored("unfinished.rim.checkpoint");
        Path checkpoint = directory.resolve("resumed.rim.checkpoint");
        CheckpointFiles.write(CheckpointFiles.read(stored), checkpoint);
        assertEquals(readJsonEntry(stored, "run.json"), readJsonEntry(checkpoint, "run.json"));

        Path resumed = directory.resolve("resumed.rim");
        String options =
                "--width 4 --steps 2 --hold-out 0 --updates 60 --density 5e-4,1e-3 --cell 6.25,8 --mass-scatter 0,0.2 --either-weight --resume";
        Run.ok(Stream.concat(
                                Stream.of("train", getStored("box-halos.fits"), "-o", resumed),
                                Stream.of(options.split(" ")))
                        .toArray())
                .assertPrints("from update 50");
        Map<String, float[]> weights = ModelFiles.read(resumed).weights();
        ModelFiles.read(getStored("ranged.rim"))
                .weights()
                .forEach((name, expected) -> assertArrayEquals(expected, weights.get(name), 1e-4f, name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"fits", "tif", "npy", "h5"})
    void aVolumeKeepsItsVoxelsAndKeywords(String extension) {
        Path stored = getStored("painted." + extension);
        Path painted = directory.resolve("painted.fits");
        Run.ok("paint", getStored("box-halos.fits"), "-o", painted, "--rsd", "y");
        Volume volume = readVolume(stored);
        Fixtures.assertClose(readVolume(painted).values(), volume.values(), 1e-6);
        assertEquals(0.1, volume.description().distortion().massScatter());
        Run.ok("info", stored)
                .assertPrints(
                        "box: 100 Mpc/h",
                        "redshift: 0.25",
                        "along y",
                        "weighted by: mass",
                        "number density: 0.001",
                        "CosmicRIM 0.4.0: cosmicrim paint");
    }

    @Test
    void aBatchsShardsMergeToItsSpectra() throws IOException {
        Path merged = directory.resolve("merged.json");
        Run.ok("merge", getStored("spectra-shard-1-of-2.json"), getStored("spectra-shard-2-of-2.json"), "-o", merged);
        assertEquals(Files.readString(getStored("spectra.json")), Files.readString(merged));
    }

    @Test
    void aReconstructionsMethodIsKnownFromItsHistory() {
        Run.ok("resimulate", getStored("plain-result.fits"), "-o", directory.resolve("restored.fits"));
        Run.of("resimulate", getStored("raw-optimum.fits"), "-o", directory.resolve("restored.fits"))
                .assertRefused("not calibrated");
    }

    @ParameterizedTest
    @CsvSource({
        "box-halos.fits, SIMULATED_CATALOGUE",
        "box-initial.fits, INITIAL_FIELD",
        "painted.h5, PAINTED_FIELD",
        "raw-optimum.fits, RECONSTRUCTION",
        "spectra.json, SPECTRA",
        "calibration.json, CALIBRATION"
    })
    void aResultMayBeReplacedByOneOfItsKind(String name, OutputKind kind) {
        assertEquals(getStored(name), new OutputGuard(List.of(), false).reserve(getStored(name), kind));
    }

    @Test
    void aCalibrationKeepsItsKeys() throws IOException {
        JsonObject stored = JsonParser.parseString(Files.readString(getStored("calibration.json")))
                .getAsJsonObject()
                .getAsJsonObject("halos");
        JsonObject current =
                Run.ok("calibrate", getStored("box-halos.fits")).json().getAsJsonObject("halos");
        Stream.of(stored, current).forEach(halos -> halos.remove("history"));
        assertEquals(stored, current);
    }
}
