package org.cosmicrim.io;

import static org.cosmicrim.Fixtures.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Extent;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real files from other projects, which their licences keep out of this one. docs/files.md says where to put them. */
class OutsideFilesTest {
    private static final Path FOLDER = Path.of(System.getProperty("cosmicrim.outside", "../shared/outside"));

    private final List<String> notes = new ArrayList<>();

    @BeforeEach
    void needsTheFiles() {
        assumeTrue(Files.isDirectory(FOLDER), "the files of other projects are not in " + FOLDER);
    }

    private Catalogue read(String name, Double side) {
        return (Catalogue) DataFiles.read(FOLDER.resolve(name), ReadingChoices.ofBox(side), notes::add);
    }

    private void assertNoted(String... texts) {
        Arrays.stream(texts).forEach(text -> assertTrue(notes.toString().contains(text), notes.toString()));
    }

    @Test
    void rockstar() {
        Catalogue halos = read("rockstar_out_14.list", null);
        assertEquals(11, halos.count());
        assertEquals(Extent.cube(50), halos.extent());
        assertEquals(0.309249, 1 / (1 + halos.description().redshiftOrZero()), 1e-9);
        assertEquals(1, halos.masses()[0] / 1.8774e13, 1e-6);
        assertNoted("(9.93615, 4.40202, 33.90779)", "(-242.61, -140.42, -0.27)");
    }

    @Test
    void consistentTreesFillsOnlyASlab() {
        assertRefused("of a box of 250 Mpc/h empty", () -> read("hlist_0.07812.list", null));
        assertNoted("Consistent-Trees", "rows read: 436", "4 dropped", "(34.06759, 42.10438, 19.55492)");
    }

    @Test
    void gadgetIsOneChunkOfTwenty() throws IOException {
        String name = "fof_subhalo_tab_264.19.hdf5";
        assertRefused("one chunk of 20, with 1904 of 38115", () -> read(name, null));
        ReadingChoices choices = ReadingChoices.ofBox(null);
        Contents alone = Hdf5Files.tree(FOLDER.resolve(name)).contents("", "Group", choices, "a km/s");
        assertEquals(
                Extent.cube(500),
                new CatalogueReader((Contents.Rows) alone, choices, notes::add)
                        .read()
                        .extent());
        assertNoted("(199.94484, 219.85341, 378.94653)", "GroupMass, in 1e10 Msun/h");
    }

    @Test
    void pinocchioNeedsOnlyItsBox() {
        assertRefused("--box", () -> read("pinocchio_L500_z0.catalog.out", null));
        Catalogue halos = read("pinocchio_L500_z0.catalog.out", 500.0);
        assertEquals(9461, halos.count());
        assertEquals(1, halos.masses()[0] / 1.543487e14, 1e-6);
        assertNoted("(131.97, 65.83, 166.79)");
    }

    @Test
    void sdssIsOnTheSky() {
        assertRefused("sky coordinates", () -> read("sdss_dr7_vollim.fits", 500.0));
    }

    @Test
    void monofonicHoldsParticles() {
        Catalogue particles = read("monofonic_2lpt_gadget.hdf5", null);
        assertEquals(32_768, particles.count());
        assertEquals(Extent.cube(100), particles.extent());
        assertEquals(50, particles.description().redshift());
    }

    /** D(z = 1) is 0.6088 in the default cosmology. */
    @ParameterizedTest
    @CsvSource({"camb_pk_cb_z0.dat, 0.8152, 1", "Planck15_a1p00.txt, 0.8158, 1", "class_z2_pk.dat, 0.4908, 0.6088"})
    void linearPower(String name, double sigma8, double growth) {
        assertEquals(sigma8 / growth, PowerTables.read(FOLDER.resolve(name)).sigma8(), 3e-4);
    }
}
