package org.cosmicrim.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No command replaces another program's file, or one kind of our results with another. */
class OutputGuardTest {
    private static final String MOCK = "--particles 24 --box 30 --grid 24 --steps 2";

    @TempDir
    Path directory;

    /** In {@code commandLine}, @ stands for the directory. */
    private Run run(String commandLine) {
        return Run.of(Arrays.stream(commandLine.split(" ", -1))
                .map(word -> word.replace("@", directory + "/"))
                .toArray());
    }

    @BeforeEach
    void writeMock() {
        assertEquals(0, run("mock -o @a " + MOCK).code());
    }

    private void assertKept(Path file, String commandLine, String cause) throws IOException {
        byte[] before = Files.readAllBytes(file);
        run(commandLine).assertRefused(file.getFileName(), cause, "--overwrite");
        assertArrayEquals(before, Files.readAllBytes(file));
    }

    @ParameterizedTest
    @CsvSource({
        "out.png, power @a-initial.fits --plot @out.png",
        "out.png, compare @a-initial.fits @a-initial.fits --plot @out.png",
        "out.json, calibrate @a-halos.fits -o @out.json",
        "fields.png, demo -o @",
        "out.npy, generate --box 50 -o @out.npy",
        "out.h5, forward @a-initial.fits -o @out.h5",
        "out.tif, paint @a-halos.fits -o @out.tif",
        "out.fits, paint @a-halos.fits -o @other.fits --catalogue @out.fits",
        "out.fits, resimulate @a-initial.fits --no-restore -o @out.fits",
        "out-y.fits, resimulate @a-initial.fits --displacements @out.fits",
        "out.fits, resimulate @a-initial.fits --steps 2 --halos @out.fits",
        "out-initial.fits, mock -o @out " + MOCK,
        "out-shifted.fits, reconstruct @a-halos.fits -o @out.fits --method standard --bias 2 --grid 24 --shifted --no-check"
    })
    void onlyAnEarlierResultOfTheSameKindIsReplaced(String name, String commandLine) throws IOException {
        Path file = Files.writeString(directory.resolve(name), "the user's own");
        assertKept(file, commandLine, "did not write it");
        for (String options : List.of(" --overwrite", "")) {
            Run run = run(commandLine + options);
            assertEquals(0, run.code(), run.err());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "a-halos.fits, halo catalogue, generate --box 50 -o @a-halos.fits",
        "a-halos.fits, halo catalogue, forward @a-initial.fits -o @a-halos.fits",
        "a-initial.fits, an initial field, reconstruct @a-halos.fits -o @a-initial.fits",
        "a-initial.fits, an initial field, paint @a-halos.fits -o @other.fits --catalogue @a-initial.fits",
        "a-initial.fits, an initial field, paint @a-halos.fits -o @a-initial.fits"
    })
    void oneKindOfResultDoesNotReplaceAnother(String name, String kind, String commandLine) throws IOException {
        assertKept(directory.resolve(name), commandLine, kind);
    }

    @Test
    void aResultThatTheUserExtendedIsKept() throws IOException {
        Path truth = directory.resolve("a-initial.fits");
        Files.write(truth, Files.readAllBytes(directory.resolve("a-halos.fits")), StandardOpenOption.APPEND);
        assertKept(truth, "generate --box 50 -o @a-initial.fits", "did not write it");
    }
}
