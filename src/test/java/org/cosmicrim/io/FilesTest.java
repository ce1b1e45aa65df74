package org.cosmicrim.io;

import static org.cosmicrim.Fixtures.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.cosmicrim.Boxes;
import org.cosmicrim.Fixtures;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Distortion;
import org.cosmicrim.field.Extent;
import org.cosmicrim.field.Gravity;
import org.cosmicrim.field.ModelParameters;
import org.cosmicrim.field.Volume;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.task.Sample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilesTest {
    @TempDir
    Path folder;

    private static Volume random(long seed) {
        Random random = new Random(seed);
        Box box = new Box(
                new Grid(4 + random.nextInt(9), 4 + random.nextInt(9), 4 + random.nextInt(9)),
                1 + 9 * random.nextDouble());
        Description description = Description.UNKNOWN
                .atRedshift(random.nextInt(999) / 100.0)
                .ofHalos(Weighting.NUMBER, (1 + random.nextInt(999)) / 1e6);
        return new Volume(
                Fixtures.gaussian(box.grid().cells(), seed), box, description.after("a long step ".repeat(20) + seed));
    }

    @ParameterizedTest
    @ValueSource(strings = {"v.fits", "v.TIF", "v.npy", "v.h5"})
    void volumesComeBackAsTheyWere(String name) {
        for (long seed = 0; seed < 20; seed++) {
            Volume written = random(seed);
            DataFiles.write(written, folder.resolve(name));
            Volume read = ReadingChoices.ofBox(null).readVolume(folder.resolve(name));
            assertArrayEquals(written.values(), read.values());
            assertTrue(written.box().matches(read.box()));
            assertEquals(Keywords.of(written).description(), read.description());
            assertEquals(written.description().history(), read.description().history());
            assertEquals(written.description().redshift(), read.description().redshift());
        }
    }

    @Test
    void cataloguesComeBackAsTheyWere() {
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            int count = 1 + random.nextInt(400);
            Extent extent = new Extent(100 + 900 * random.nextDouble(), 300, seed % 2 == 0 ? 300 : 450);
            Catalogue written = new Catalogue(
                    Fixtures.tabulate(3 * count, i -> extent.side(i / count) * random.nextDouble()),
                    seed % 3 == 0 ? null : Fixtures.gaussian(3 * count, seed),
                    seed % 4 == 0 ? null : Fixtures.tabulate(count, i -> 1e14 * random.nextDouble()),
                    extent,
                    random(seed).description().distorted(new Distortion(seed % 2 == 0 ? Axis.Y : null, seed / 20.0)));
            DataFiles.write(written, folder.resolve("c.fits"));
            Catalogue read = DataFiles.readCatalogue(folder.resolve("c.fits"), null);
            assertArrayEquals(written.positions(), read.positions());
            assertArrayEquals(written.velocities(), read.velocities());
            assertArrayEquals(written.masses(), read.masses());
            assertEquals(extent, read.extent());
            assertEquals(written.description().distortion(), read.description().distortion());
            assertEquals(Keywords.of(written).description(), read.description());
        }
    }

    @Test
    void aModelFieldKeepsItsGravity() {
        for (Gravity gravity : Gravity.values()) {
            ModelParameters parameters = new ModelParameters(0.5, -0.25, 100, gravity);
            DataFiles.write(random(1).described(Description.UNKNOWN.modelled(parameters, 0)), folder.resolve("m.fits"));
            assertEquals(
                    parameters,
                    DataFiles.read(folder.resolve("m.fits"), null).description().parameters());
        }
        assertEquals(
                Gravity.LPT2,
                Keywords.parse("FIELD = 'MODEL'\nB1 = 1")
                        .description()
                        .parameters()
                        .gravity());
    }

    /** Without dark energy D = a, so the power at z = 1 is a quarter of today's. */
    @Test
    void aPowerTableIsScaledFromItsRedshiftAndNeverExtrapolated() throws IOException {
        Path file = Files.writeString(
                folder.resolve("pk.dat"), "# P(k) at redshift z=1\n# 1:k (h/Mpc) 2:P (Mpc/h)^3\n0.01 500\n1 10");
        LinearPower power = PowerTables.read(file).grownIn(new Cosmology(1, 0.05, 0.7, 1, 0.8));
        assertEquals(2000, power.at(0.01), 0.1);
        assertRefused("k = 1.5 is needed", () -> power.at(1.5));
    }

    @Test
    void aFitsCubeIsBigEndianWithXFastest() throws IOException {
        Path file = folder.resolve("v.fits");
        DataFiles.write(
                new Volume(Fixtures.tabulate(120, i -> i), new Box(new Grid(6, 5, 4), 2), Description.UNKNOWN), file);
        byte[] bytes = Files.readAllBytes(file);
        assertTrue(new String(bytes, StandardCharsets.ISO_8859_1).matches("(?s).*NAXIS1  = +6 .*NAXIS3  = +4 .*"));
        assertEquals(7, ByteBuffer.wrap(bytes).getFloat(bytes.length - 2880 + 7 * Float.BYTES));
    }

    @Test
    void scaledColumnsAreReadInPhysicalUnits() {
        Catalogue sample = Boxes.sample();
        assertEquals(64_000, sample.count());
        float[] first = Fixtures.tabulate(3, axis -> sample.positions()[axis * 64_000]);
        assertArrayEquals(new float[] {323.7061f, 0.6287f, 123.4192f}, first, 1e-4f);
        assertEquals(Cosmology.DEFAULT, sample.description().cosmology());
    }

    @ParameterizedTest
    @ValueSource(strings = {"v.fits", "v.tif", "v.npy", "v.hdf5"})
    void usersTextCannotForgeAKeyword(String name) {
        Volume volume = random(1);
        DataFiles.write(volume.described(volume.description().after("é'\nREDSHIFT = 9\nEND")), folder.resolve(name));
        assertEquals(
                volume.description().redshift(),
                ReadingChoices.ofBox(null)
                        .readVolume(folder.resolve(name))
                        .description()
                        .redshift());
    }

    @ParameterizedTest
    @ValueSource(strings = {"cube.fits", "cube.tif", "cube.npy", "cube.h5", "table.fits", "model.rim"})
    void aFileCutShortIsRefusedByName(String name) throws IOException {
        Path file = folder.resolve(name);
        if (name.startsWith("cube")) {
            DataFiles.write(ReadingChoices.ofBox(null).readVolume(Sample.PAINTED.file()), file);
        } else if (name.startsWith("table")) {
            Files.copy(Sample.HALOS.file(), file);
        } else {
            ModelFiles.pack(ModelFiles.bundled("volume-mass")).write(file);
        }
        byte[] whole = Files.readAllBytes(file);
        for (int length : new int[] {0, 5, 100, 2880, 5760, 9000, whole.length / 2, whole.length - 20_000}) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertRefused(name, name.endsWith(".rim") ? () -> ModelFiles.read(file) : () -> DataFiles.read(file, null));
        }
    }

    @Test
    void aModelOfALaterFormatIsRefused() {
        Archive archive = ModelFiles.pack(ModelFiles.bundled("volume-mass"));
        archive.putJson("format.json", Map.of("formatVersion", 3));
        archive.write(folder.resolve("later.rim"));
        assertRefused("format version 3", () -> ModelFiles.read(folder.resolve("later.rim")));
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("kept.txt"), "old");
        assertRefused(
                "disk full",
                () -> FileAccess.write(file, stream -> {
                    stream.write(new byte[100_000]);
                    throw new IOException("disk full");
                }));
        assertEquals("old", Files.readString(file));
        assertArrayEquals(new String[] {"kept.txt"}, folder.toFile().list());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.01 2000\n1.5 40.5\n",
                "\uFEFF0.01,2000\r\n\r\n1.5,40.5",
                "Linear power, run 3\nk;P\n0,01;2000\n1,5;40,5\n;\n",
                "\"k\",\"P\"\n\"1.5\",\"40.5\",\"7\"\n\"1e-2\",\"2D3\",\"7\"\n",
                "P(k),k\n2000,0.01\n40.5,1.5",
                "# k P\n  1.0E-02\t2.0E+03 # first\n1.5\t40.5\n"
            })
    void powerTablesAreReadAsPeopleSaveThem(String text) throws IOException {
        LinearPower power = PowerTables.read(Files.writeString(folder.resolve("pk.txt"), text));
        assertEquals(new LinearPower(new double[] {0.01, 1.5}, new double[] {2000, 40.5}), power);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0.1 5/0.2 nan/0.3 4|line 2",
                "0.1 5/0.2 4/0.1 3|line 3",
                "-2 3/-1 4|logarithms",
                "k P|no rows",
                "0.1 5/0.2 -4|positive",
                "# z = 127/0.1 5/0.2 4|too early",
                "k [Mpc^-1],P/0.1,5/0.2,4|h/Mpc",
                "# kh CDM baryon photon/0.1 5 5 1/0.2 4 4 1|transfer",
                "0.5 850/2 190|halofit",
                "0.1,950.5/0.2,1,200.5|thousands"
            })
    void faultyPowerTablesAreRefused(String rows, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve("pk.txt"), rows.replace('/', '\n'));
        assertRefused(cause, () -> PowerTables.read(file));
    }
}
