package org.cosmicrim.cli;

import static org.cosmicrim.Fixtures.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.Boxes;
import org.cosmicrim.Fixtures;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.EngineChoice;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.io.ModelFiles;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.reconstruction.InputKind;
import org.cosmicrim.task.Calibrate;
import org.cosmicrim.task.Sample;
import org.cosmicrim.task.Session;
import org.cosmicrim.task.Simulations;
import org.cosmicrim.task.Train;
import org.cosmicrim.training.Plan;
import org.cosmicrim.training.Variety;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrainingTest {
    @TempDir
    Path folder;

    private List<Path> boxes;

    @BeforeEach
    void cutBoxes() {
        boxes = List.of(Boxes.corner(folder, 0), Boxes.corner(folder, 1));
    }

    private Run train(String name, Object... options) {
        Stream<Object> fixed =
                Stream.of("train", boxes.get(0), boxes.get(1), "-o", folder.resolve(name), "--width", 4, "--steps", 2);
        return Run.of(Stream.concat(fixed, Arrays.stream(options)).toArray());
    }

    @ParameterizedTest
    @ValueSource(strings = {"catalogue", "volume"})
    void trainingImprovesTheScoreAndTheModelServes(String kind) {
        Run run = train("model.rim", "--input", kind, "--updates", 80, "--checkpoint-every", 4);
        assertEquals(0, run.code(), run.err());
        double[] bits = Pattern.compile("(\\d+) bits")
                .matcher(run.err())
                .results()
                .mapToDouble(m -> Double.parseDouble(m.group(1)))
                .toArray();
        assertTrue(bits[bits.length - 1] > 1.05 * bits[0], run.err());
        assertFalse(Files.exists(folder.resolve("model.rim.checkpoint")));
        assertTrue(Run.ok("info", folder.resolve("model.rim")).out().contains("--updates 80"));

        Path painted = folder.resolve("painted.fits");
        Run.ok("paint", boxes.get(0), "-o", painted);
        List<Path> inputs = kind.equals("volume") ? List.of(painted, boxes.get(0)) : List.of(boxes.get(0), painted);
        Path result = folder.resolve("result.fits");
        Run.ok("reconstruct", inputs.get(0), "-o", result, "--model", folder.resolve("model.rim"));
        assertEquals(
                bits[bits.length - 1],
                Run.ok("compare", result, folder.resolve("0-initial.fits"), "--json")
                        .number("bits"),
                1.5);
        Run.of("reconstruct", inputs.get(1), "-o", result, "--model", folder.resolve("model.rim"))
                .assertRefused("the model takes a " + kind);
        train("model.rim").assertRefused("--overwrite");
    }

    @Test
    void aResumedRunEndsWhereAnUnbrokenOneDoes() {
        assertEquals(0, train("whole.rim", "--updates", 8).code());
        Simulations simulations = Simulations.read(boxes, null, ReadingChoices.ofBox(null));
        Plan plan = new Plan(InputKind.CATALOGUE, Weighting.MASS, new Architecture(4, 2), Variety.NONE, 8, 4e-3, 1);
        Progress killedAtFive = new Progress() {
            @Override
            public void advance(int done, int total) {
                if (done == 5) {
                    throw new CancellationException();
                }
            }

            @Override
            public void note(String message) {}
        };
        try (Session session = new Session(EngineChoice.ND4J)) {
            Train first = new Train(
                    simulations, plan, null, null, false, 0, 4, false, folder.resolve("broken.rim"), "first try");
            assertThrows(CancellationException.class, () -> session.run(first, killedAtFive));
        }
        train("broken.rim", "--updates", 8).assertRefused("4 updates", "--resume");
        train("broken.rim", "--updates", 9, "--resume").assertRefused("first try");
        assertTrue(train("broken.rim", "--updates", 8, "--resume").err().contains("from update 4"));
        Map<String, float[]> resumed =
                ModelFiles.read(folder.resolve("broken.rim")).weights();
        ModelFiles.read(folder.resolve("whole.rim"))
                .weights()
                .forEach((name, values) -> Fixtures.assertClose(values, resumed.get(name), 1e-4));
    }

    private Map<String, float[]> weights(String name) {
        return ModelFiles.read(folder.resolve(name)).weights();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--network=paper", "--cell=6,9"})
    void recomputingGivesTheSameWeights(String option) {
        Run kept = train("kept.rim", option, "--updates", 4);
        assertEquals(0, kept.code(), kept.err());
        assertTrue(train("recomputed.rim", option, "--updates", 4, "--recompute")
                .err()
                .contains("recomputing"));
        Map<String, float[]> recomputed = weights("recomputed.rim");
        weights("kept.rim").forEach((name, values) -> assertArrayEquals(values, recomputed.get(name), 2e-5f, name));
    }

    @Test
    void aSecondStageLeavesTheFirstAsItIsAndImprovesOnIt() {
        Run one = train("one.rim", "--network", "paper", "--updates", 30, "--rate", 0.01);
        Run two = train("two.rim", "--network", "paper", "--updates", 30, "--rate", 0.01, "--stages", 2);
        Map<String, float[]> both = weights("two.rim");
        weights("one.rim").forEach((name, values) -> assertArrayEquals(values, both.get(name), name));
        assertTrue(squaredError("two.rim") < 0.99 * squaredError("one.rim"), one.err() + two.err());
    }

    private double squaredError(String model) {
        Path result = folder.resolve("result.fits");
        Run.ok("reconstruct", boxes.get(0), "-o", result, "--model", folder.resolve(model));
        float[] estimate = ReadingChoices.ofBox(null).readVolume(result).values();
        float[] truth = ReadingChoices.ofBox(null)
                .readVolume(folder.resolve("0-initial.fits"))
                .values();
        return IntStream.range(0, truth.length)
                .mapToDouble(i -> Math.pow(estimate[i] - truth[i], 2))
                .sum();
    }

    /** The file is from the last release with format 1, stopped after 4 of 40 updates. Unbroken, that run ended so. */
    @Test
    void aCheckpointOfFormat1GoesOn() throws IOException {
        Files.copy(Fixtures.resource("format-1.rim.checkpoint"), folder.resolve("old.rim.checkpoint"));
        Run run = train("old.rim", "--updates", 40, "--resume");
        assertTrue(run.err().contains("from update 4") && run.err().contains("update 40: loss 6.40"), run.err());
        assertTrue(run.err().matches("(?s).*update 40: [^\\n]* 1(69|70|71) bits.*"), run.err());
    }

    @Test
    void calibrationOfTheSampleIsTheBaselines() {
        Run byMass = Run.ok("calibrate", Sample.HALOS.file());
        assertArrayEquals(
                new double[] {1.0913, 0.3370},
                new double[] {byMass.number("b1"), byMass.number("b2")},
                0.01); // the baseline counts the k_x = 0 plane twice
        assertEquals(164.9, byMass.numbers("noise")[9], 2);
    }

    @Test
    void boxesMustBePairedAndAlike() throws IOException {
        assertRefused(
                "differs",
                () -> new Calibrate(Simulations.read(
                        List.of(boxes.get(0), Sample.HALOS.file()), null, ReadingChoices.ofBox(null))));
        train("model.rim", "--hold-out", 2).assertRefused("hold out");
        Files.delete(folder.resolve("1-initial.fits"));
        train("model.rim").assertRefused("1-initial.fits: no such file");
    }
}
