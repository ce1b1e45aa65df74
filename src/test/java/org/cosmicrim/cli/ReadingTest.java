package org.cosmicrim.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cosmicrim.Fixtures;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.task.Sample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadingTest {
    @TempDir
    Path folder;

    private static void assertShows(Run run, String... texts) {
        for (String text : texts) {
            assertTrue(run.out().contains(text), run.out());
        }
    }

    @Test
    void infoShowsHowAFileIsRead() {
        Path ahf = Fixtures.resource("formats/snap.z1.000.AHF_halos");
        assertShows(
                Run.ok("info", ahf, "--box", 60),
                "format: AHF",
                "Xc, Yc, Zc",
                "kpc/h",
                "1 dropped",
                "(0.25, 1.5, 2.75)",
                "12 halos",
                "redshift: 1");
        assertShows(
                Run.ok("info", ahf, "--box", 60, "--subhalos", "--columns", "mass=none"), "13 halos, without masses");
        Run refused = Run.of("info", ahf);
        refused.assertRefused("--box");
        assertShows(refused, "format: AHF");
        assertShows(Run.ok("info", Fixtures.resource("linear-power-z0.txt")), "sigma8 = 0.81");
    }

    @Test
    void infoReadsOnlyTheStartOfALargeTableUnlessAsked() throws IOException {
        Path file = Files.writeString(
                folder.resolve("large.csv"),
                "x,y,z,note\n" + ("1,2,3," + "n".repeat(1000) + "\n").repeat(9000) + "1,2\n");
        assertShows(Run.ok("info", file, "--box", 50), "rows read: 1000", "--whole");
        Run.of("info", file, "--box", 50, "--whole").assertRefused("line 9002");
    }

    /** The sample's true field, and minus half of it, in one file. */
    private Path twoFields() {
        float[] values =
                ReadingChoices.ofBox(null).readVolume(Sample.INITIAL.file()).values();
        float[][][] truth = new float[64][64][64];
        float[][][] opposite = new float[64][64][64];
        for (int i = 0; i < values.length; i++) {
            truth[i % 64][i / 64 % 64][i / 4096] = values[i];
            opposite[i % 64][i / 64 % 64][i / 4096] = -values[i] / 2;
        }
        Path file = folder.resolve("fields.h5");
        try (WritableHdfFile written = HdfFile.write(file)) {
            written.putAttribute("BOXSIZE", 400.0);
            written.putDataset("opposite", opposite);
            written.putDataset("truth", truth);
        }
        return file;
    }

    @Test
    void anEstimateAndItsTruthMayShareAFile() {
        Path file = twoFields();
        Run.of("compare", file, file).assertRefused("/opposite", "/truth", "--dataset");
        Run.of("compare", file, file, "--dataset", "opposite").assertRefused("--truth-dataset");
        Run compared = Run.ok("compare", file, file, "--dataset", "opposite", "--truth-dataset", "truth", "--json");
        assertEquals(-1, compared.numbers("r_c")[3], 1e-4);
        assertEquals(0.5, compared.numbers("t_f")[3], 1e-4);
    }

    @Test
    void aNamedFieldGivesWhatItDoesInAFileOfItsOwn() throws IOException {
        Path file = twoFields();
        Path named = folder.resolve("named.fits");
        Path alone = folder.resolve("alone.fits");
        for (String[] command : new String[][] {{"forward", "--b1=1"}, {"resimulate", "--no-restore"}}) {
            Run.ok(command[0], command[1], file, "--dataset", "truth", "-o", named, "--overwrite");
            Run.ok(command[0], command[1], Sample.INITIAL.file(), "-o", alone, "--overwrite");
            assertArrayEquals(
                    ReadingChoices.ofBox(null).readVolume(alone).values(),
                    ReadingChoices.ofBox(null).readVolume(named).values());
        }
        Path halos = Sample.HALOS.file();
        Files.delete(named);
        Files.delete(alone);
        assertEquals(
                Run.ok("reconstruct", halos, "--method=standard", "-o", alone, "--truth", Sample.INITIAL.file())
                        .out(),
                Run.ok(
                                "reconstruct",
                                halos,
                                "--method=standard",
                                "-o",
                                named,
                                "--truth",
                                file,
                                "--truth-dataset",
                                "truth")
                        .out());
        Run.of("reconstruct", halos, "-o", named, "--truth-dataset", "truth").assertRefused("with --truth");
    }

    @Test
    void halosOnOrPastTheEdgeWrap() throws IOException {
        Path file = Files.writeString(folder.resolve("edge.txt"), "x y z\n40 0 0\n-5 10 40\n");
        Run.ok("paint", file, "--box", 40, "--grid", 4, "-o", folder.resolve("edge.npy"));
        float[] expected = Fixtures.tabulate(64, i -> i == 0 ? 31 : i == 4 || i == 7 ? 15 : -1);
        assertArrayEquals(
                expected,
                ReadingChoices.ofBox(null)
                        .readVolume(folder.resolve("edge.npy"))
                        .values(),
                1e-4f);
    }
}
