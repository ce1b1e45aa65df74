package org.cosmicrim.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.io.DataFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MockTest {
    @TempDir
    Path folder;

    private Run mock(String stem, String options) {
        return Run.of(
                Stream.concat(Stream.of("mock", "-o", folder.resolve(stem)), Arrays.stream(options.split(" ", -1)))
                        .toArray());
    }

    private Catalogue halos(String stem) {
        return DataFiles.readCatalogue(folder.resolve(stem + "-halos.fits"), null);
    }

    @Test
    void halosTraceTheirInitialFieldAndRepeat() {
        String options = "--particles 48 --box 60 --steps 10 --grid 12 --sigma8 0.9 --redshift 0,0.5";
        assertEquals(0, mock("a", options).code());
        assertEquals(0, mock("b", options).code());
        Catalogue today = halos("a-z0");
        assertEquals(216, today.count());
        assertArrayEquals(today.positions(), halos("b-z0").positions());
        assertEquals(0.5, halos("a-z0.5").description().redshift());
        assertEquals(0.9, today.description().cosmologyOrDefault().sigma8());
        float[] masses = Objects.requireNonNull(today.masses());
        assertTrue(IntStream.range(1, masses.length).allMatch(i -> masses[i] <= masses[i - 1]));
        assertEquals(1, masses[215] / 4.5e12, 0.35); // the lightest at this density in the paper's boxes

        Path painted = folder.resolve("painted.fits");
        Run.ok("paint", folder.resolve("a-z0.5-halos.fits"), "--grid", 12, "-o", painted);
        Run comparison = Run.ok("compare", painted, folder.resolve("a-z0.5-initial.fits"), "--json");
        assertTrue(comparison.numbers("r_c")[0] > 0.7, comparison.out());
    }

    @ParameterizedTest
    @CsvSource({
        "--particles 1000, 640^3",
        "--particles 512 --box 400 --mesh-factor 3, force mesh",
        "--mesh-factor 0, mesh factor",
        "--steps 0, steps",
        "--redshift -1, redshift",
        "--redshift 600, 0 to 100",
        "'--redshift 1,1.00001', share a file",
        "--density 1, number density",
        "--particles 16 --box 20 --grid 32, finer",
        "--particles 16 --box 20 --steps 2 --redshift 30, no halo",
        "--omega-m 3, OMEGA_M"
    })
    void refusesWhatCannotBeSimulated(String options, String cause) {
        mock("a", options).assertRefused(cause);
    }

    @Test
    void keepsAFileThatItDidNotWrite() throws IOException {
        Files.writeString(folder.resolve("a-halos.fits"), "mine");
        mock("a", "--seed 1").assertRefused("a-halos.fits", "--overwrite");
    }
}
