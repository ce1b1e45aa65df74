package org.cosmicrim.io;

import static org.cosmicrim.Fixtures.assertClose;
import static org.cosmicrim.Fixtures.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Fixtures;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.BoxSize;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.table.ColumnChoice;
import org.cosmicrim.io.table.Units;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One catalogue and one volume as other programs write them. formats/make.py made the files. */
class FormatsTest {
    private static final int COUNT = 12;

    @TempDir
    Path folder;

    private static Path sample(String name) {
        return Fixtures.resource("formats/" + name);
    }

    private static List<Path> filesOf(Path sample) throws IOException {
        try (Stream<Path> files = Files.walk(sample)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private Path copy(String name) throws IOException {
        for (Path file : filesOf(sample(name))) {
            Path copy = folder.resolve(sample("").relativize(file));
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy);
        }
        return folder.resolve(name);
    }

    @ParameterizedTest
    @CsvSource({
        "table.csv.gz, 60, 0",
        "table.ecsv, , 1",
        "vectors.fits, , 1",
        "ascii.fits, 60, 0",
        "records.npy, 60, 0",
        "matrix.npy, 60, 0",
        "arrays.npz, , 1",
        "plain.h5, , 1",
        "records.h5, 60, 0",
        "tng, , 1",
        "tng/fof_subhalo_tab_050.1.hdf5, , 1",
        "quijote/fiducial, 60, 1",
        "pandas-fixed.h5, 60, 0",
        "pandas-table.h5, 60, 0",
        "gadget4-without-h.hdf5, , 1",
        "swift.hdf5, , 1",
        "velociraptor/comoving.properties, , 1",
        "velociraptor/physical.properties.1, , 1",
        "fastpm, , 1",
        "fastpm/LL-0.200, , 1",
        "snap.z1.000.AHF_halos, 60, 1",
        "out_1.list, , 1",
        "pinocchio.1.0000.run.catalog.out, 60, 1"
    })
    void everyFormatGivesTheSameHalos(String name, Double side, double redshift) {
        Catalogue halos = DataFiles.readCatalogue(sample(name), side);
        int[] strides = {1, 5, 7};
        assertClose(
                Fixtures.tabulate(
                        3 * COUNT, i -> 5 * (strides[i / COUNT] * i % COUNT) + 0.25 + 1.25 * Math.floorDiv(i, COUNT)),
                halos.positions(),
                1e-6);
        assertClose(
                Fixtures.tabulate(
                        3 * COUNT, i -> i < COUNT ? 10 * i : i < 2 * COUNT ? -20 * (i % COUNT) : 300 - i % COUNT),
                halos.velocities(),
                1e-6);
        assertClose(Fixtures.tabulate(COUNT, i -> 1e12 * (i + 1)), halos.masses(), 1e-5);
        assertEquals(60, halos.extent().x(), 1e-6);
        assertEquals(redshift, halos.description().redshiftOrZero(), 1e-9);
    }

    @ParameterizedTest
    @CsvSource({"cube.npy, 60", "cube-fortran.npy, 60", "cube.h5,", "mesh,", "mesh/Field,"})
    void arraysAreIndexedXyz(String name, Double side) {
        Volume volume = ReadingChoices.ofBox(side).readVolume(sample(name));
        assertEquals(new Box(new Grid(6, 5, 4), 10), volume.box());
        assertArrayEquals(
                Fixtures.tabulate(120, i -> 100 * (i % 6) + 10 * (i / 6 % 5) + Math.floorDiv(i, 30)), volume.values());
    }

    @Test
    void aWrittenNpyFileStartsAsNumpysOwnDoes() throws IOException {
        Path written = folder.resolve("v.npy");
        DataFiles.write(ReadingChoices.ofBox(60.0).readVolume(sample("cube.npy")), written);
        String ours = Files.readString(written, StandardCharsets.ISO_8859_1);
        assertEquals(
                Files.readString(sample("cube.npy"), StandardCharsets.ISO_8859_1)
                        .substring(0, 128)
                        .replace("<f8", "<f4"),
                ours.substring(0, 128));
        assertEquals(
                123,
                FileAccess.littleEndian(written, 128 + Float.BYTES * ((5 + 2) * 4 + 3), 4)
                        .getFloat());
    }

    @ParameterizedTest
    @CsvSource({
        "tng, fof_subhalo_tab_050.2.hdf5",
        "quijote/fiducial, group_tab_002.0",
        "fastpm, LL-0.200/Position/000001"
    })
    void aMissingChunkIsNamed(String name, String chunk) throws IOException {
        Path copy = copy(name);
        Files.delete(copy.resolve(chunk));
        assertRefused(
                "chunk " + (name.equals("fastpm") ? chunk : chunk.replaceAll(".*\\.(\\d).*", "$1")),
                () -> DataFiles.read(copy, 60.0));
    }

    @ParameterizedTest
    @CsvSource({
        "table.csv.gz,",
        "records.npy,",
        "matrix.npy,",
        "cube.npy,",
        "arrays.npz,",
        "plain.h5,",
        "records.h5,",
        "cube.h5,",
        "pinocchio.1.0000.run.catalog.out,",
        "tng, fof_subhalo_tab_050.2.hdf5",
        "quijote/fiducial, group_tab_002.2",
        "fastpm, LL-0.200/Length/000000",
        "mesh, Field/header",
        "out_1.list,",
        "table.ecsv,"
    })
    void aFileCutShortIsRefused(String name, String part) throws IOException {
        Path copy = copy(name);
        Path file = part == null ? copy : copy.resolve(part);
        byte[] whole = Files.readAllBytes(file);
        for (int length : new int[] {0, 5, whole.length / 3, whole.length - 20}) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertRefused(name, () -> DataFiles.read(copy, 60.0));
        }
    }

    /** Most formats have no checksum, so a changed value may pass. Nothing else may come of it than a refusal. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "table.csv.gz",
                "table.ecsv",
                "vectors.fits",
                "ascii.fits",
                "records.npy",
                "cube.npy",
                "arrays.npz",
                "plain.h5",
                "cube.h5",
                "tng",
                "quijote/fiducial",
                "pandas-fixed.h5",
                "fastpm",
                "mesh",
                "snap.z1.000.AHF_halos",
                "out_1.list",
                "pinocchio.1.0000.run.catalog.out"
            })
    void corruptionIsRefusedInOneLine(String name) throws IOException {
        Path copy = copy(name);
        List<Path> files = filesOf(copy);
        Random random = new Random(name.hashCode());
        int refused = 0;
        for (int trial = 0; trial < Integer.getInteger("cosmicrim.trials", 12); trial++) {
            Path file = files.get(random.nextInt(files.size()));
            byte[] whole = Files.readAllBytes(file);
            byte[] damaged = whole.clone();
            for (int i = 0; i < 1 + trial % 12 * 8 && whole.length > 0; i++) {
                damaged[random.nextInt(whole.length)] = (byte) random.nextInt();
            }
            Files.write(file, damaged);
            try {
                DataFiles.read(copy, 60.0);
            } catch (BadInputException e) {
                assertTrue(e.getMessage().contains(name) && e.getMessage().contains("; "), e.getMessage());
                refused++;
            }
            Files.write(file, whole);
        }
        assertTrue(refused > 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cube.npy", "cube.h5", "vectors.fits"})
    void anotherProgramsFileIsNotReplacedUnasked(String name) throws IOException {
        Path file = copy(name);
        OutputKind kind = name.startsWith("cube") ? OutputKind.OTHER_VOLUME : OutputKind.SIMULATED_CATALOGUE;
        assertRefused("--overwrite", () -> new OutputGuard(List.of(), false).reserve(file, kind));
        if (name.startsWith("cube")) {
            DataFiles.write(ReadingChoices.ofBox(60.0).readVolume(file), file);
        } else {
            DataFiles.write(DataFiles.readCatalogue(file, null), file);
        }
        assertEquals(file, new OutputGuard(List.of(), false).reserve(file, kind));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"700, 700, 700|at most 640^3", "600000000, 3|at most 500000000", "400000000, 3|GB of memory"})
    void aFilePastALimitIsRefusedUnread(String shape, String cause) throws IOException {
        Path file = folder.resolve("large.npy");
        String header = new String(NumpyHeader.of(Grid.cube(4)), StandardCharsets.ISO_8859_1)
                .replace("4, 4, 4", shape)
                .replace("<f4", "|u1");
        Files.writeString(file, header, StandardCharsets.ISO_8859_1);
        try (var sparse = new java.io.RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(2_000_000_000);
        }
        assertRefused(
                cause,
                () -> new ReadingChoices(
                                BoxSize.of(400.0), null, ColumnChoice.parse("1,2,3"), Units.UNKNOWN, null, false)
                        .read(file));
    }
}
