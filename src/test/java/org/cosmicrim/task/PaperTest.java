package org.cosmicrim.task;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cosmicrim.Fixtures;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.EngineChoice;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Volume;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.spectra.Comparison;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The paper's methods. */
class PaperTest {
    private final Session session = new Session(EngineChoice.ND4J);

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @CsvSource({"STANDARD, 102500", "NOISE, 52000"})
    void thePapersNetworkOnTheSample(Architecture.Start start, double bits) {
        Reproduce sample = Reproduce.ofSample();
        MethodSettings settings = MethodSettings.of(NetworkChoice.Tier.PAPER, new StartChoice.Named(start));
        Volume field = session.run(new Reconstruct(sample.halos(), settings, false), Progress.SILENT)
                .field();
        Comparison score = session.run(new Compare(field, sample.truth()), Progress.SILENT);
        assertTrue(score.bits() > bits, score.bits() + " bits");
        assertEquals(1, score.summary().get(1).transfer(), 0.05);
    }

    @Test
    void onASmallMockTheMethodsRankAsInThePaper() throws IOException {
        Mock.Result mock = session.run(
                new Mock(Box.cube(108, 150), 10, 2, List.of(0.0), 1e-3, null, Cosmology.DEFAULT, null, 3),
                Progress.SILENT);
        Reproduction done = session.run(
                new Reproduce(Halos.of(mock.halos().get(0), null, null, null), mock.initial()), Progress.SILENT);
        Map<String, Double> bits = done.trials().stream()
                .collect(Collectors.toMap(
                        Reproduction.Trial::name, trial -> trial.score().bits()));
        List<Double> ranked = Stream.of(
                        "Adam, 10 steps",
                        "Adam, 100 steps",
                        "Annealed Adam, 400 steps",
                        "Paper's RIM from standard",
                        "Default network")
                .map(bits::get)
                .toList();
        assertEquals(ranked.stream().sorted().toList(), ranked, done.table());

        done.write(folder);
        assertEquals(
                1 + bits.size(),
                Files.readAllLines(folder.resolve("methods.tsv")).size());
        Fixtures.assertRefused("--overwrite", () -> Reproduction.checkFolder(folder, false));
    }
}
