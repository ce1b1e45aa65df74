package org.cosmicrim.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cosmicrim.Fixtures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What formats state, what they leave out, and formats that are not read. */
class MetadataTest {
    @TempDir
    Path directory;

    private Path copyResource(String name, String target) throws IOException {
        Path copy = directory.resolve(target);
        Files.createDirectories(copy.getParent());
        return Files.copy(Fixtures.resource("formats/" + name), copy);
    }

    private Path copyQuijote(String set) throws IOException {
        for (int chunk = 0; chunk < 3; chunk++) {
            copyResource("quijote/fiducial/group_tab_002." + chunk, set + "/7/groups_001/group_tab_001." + chunk);
        }
        return directory.resolve(set + "/7/groups_001");
    }

    @Test
    void velociraptorIsInPhysicalUnits() {
        Run.ok("info", Fixtures.resource("cases/velociraptor-z1.properties"))
                .assertPrints("box: 100 Mpc/h", "redshift: 1\n", "h 0.7,", "(50.3449", "29.9902", "84.0106");
    }

    @Test
    void gadget4MayHaveItsHubbleConstantInHubble() {
        Run.ok("info", Fixtures.resource("formats/gadget4-without-h.hdf5")).assertPrints("box: 60 Mpc/h", "h 0.7,");
    }

    @Test
    void whatAFileDoesNotStateIsMarked() {
        Run.ok("info", Fixtures.resource("formats/tng"))
                .assertPrints("(not stated: OMEGA_B, N_S, SIGMA8)", "kpc/h (not stated");
    }

    @ParameterizedTest
    @CsvSource({"fiducial, 2", "BSQ, 5", "ODD_p, 0", "fiducial/BSQ, 5"})
    void quijotesRedshiftDependsOnItsSet(String set, int redshift) throws IOException {
        Run.ok("info", copyQuijote(set), "--box", 60).assertPrints("redshift: " + redshift + " (not stated");
    }

    @Test
    void quijoteOfAnUnknownSetNeedsItsRedshift() throws IOException {
        Path copy = copyQuijote("downloads");
        Run.of("info", copy, "--box", 60).assertRefused("z = 5 in the BSQ set", "--redshift");
        Run.ok("info", copy, "--box", 60, "--redshift", 2);
    }

    @Test
    void aBinaryPinocchioCatalogueMayBeInMpc() throws IOException {
        String name = "pinocchio.1.0000.run.catalog.out";
        Path catalogue = copyResource(name, name);
        Run.ok("info", catalogue, "--box", 60).assertPrints("final position, with no unit stated");
        Files.writeString(
                directory.resolve("pinocchio.1.0000.run.mf.out"), "# Mass function for redshift 1\n# 1) mass (Msun)\n");
        Run.of("info", catalogue, "--box", 60).assertRefused("in Mpc", "--units");
        Run.ok("info", catalogue, "--box", 30, "--units", "0.5 Mpc/h").assertPrints("(0.125, 0.75, 1.375)");
    }

    @Test
    void infoShowsAZoomCatalogueThatCannotBeReconstructed() throws IOException {
        Random random = new Random(1);
        String rows = IntStream.range(1, 200)
                .mapToObj(id -> id + " -1 1e12 " + (48_000 + random.nextInt(4000)) + " " + (48_000 + id) + " 50000\n")
                .collect(Collectors.joining());
        Path zoom = Files.writeString(
                directory.resolve("zoom.z0.500.AHF_halos"), "#ID(1) hostHalo(2) Mvir(3) Xc(4) Yc(5) Zc(6)\n" + rows);
        Run.of("info", zoom, "--box", 100)
                .assertPrints("kpc/h", "48.001, 50.0) Mpc/h", "redshift: 0.5", "box: 100")
                .assertRefused("empty");
    }

    @ParameterizedTest
    @CsvSource({
        "halo_info_000.asdf, 234153444620312e302e300a, abacusutils",
        "halos.parquet, 5041523100, read_parquet",
        "misnamed.h5, 5041523100, read_parquet",
        "halos.feather, 4152524f57310000, read_feather",
        "halos.pkl, 800495, pickle",
        "halos.csv.xz, fd377a585a00, decompress",
        "halos_0.0.bin, d0d0c0c0cedadefa, Rockstar",
        "snap_004, 0001000000000000, Gadget binary",
        "halos.vot, 3c3f786d6c20, VOTable"
    })
    void aFormatThatIsNotReadIsNamedWithItsConversion(String name, String startInHex, String advice)
            throws IOException {
        Run.of("info", Files.write(directory.resolve(name), HexFormat.of().parseHex(startInHex)))
                .assertRefused("does not read", advice);
    }

    @Test
    void aFitsFileThatABrowserDecompressedKeepsItsName() throws IOException {
        Run.ok("info", copyResource("vectors.fits", "vectors.fits.gz")).assertPrints("12 halos");
    }

    @Test
    void aMissingHdf5FilterIsNotDamage() {
        Run.of("info", Fixtures.resource("formats/zstd.h5"), "--box", 60).assertRefused("Zstandard", "h5repack");
    }

    @Test
    void aPandasFrameIsNamedByItsKey() {
        for (String name : List.of("pandas-fixed.h5", "pandas-table.h5")) {
            Run.ok("info", Fixtures.resource("formats/" + name), "--box", 60, "--dataset", "halos")
                    .assertPrints("(0.25, 1.5, 2.75)");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "x y z\n1 2 3\n"})
    void aHugeLineIsRefused(String start) throws IOException {
        Path file = Files.writeString(directory.resolve("line.txt"), start + "1 ".repeat(1_000_000));
        Run.of("info", file, "--box", 50).assertRefused("limit of 1 MB");
    }

    @Test
    void aPowerTableWithAnImpossibleAmplitudeIsRefused() throws IOException {
        Path table = Files.writeString(directory.resolve("pk.txt"), "0.001 4e-8\n0.02 3e-7\n0.2 3e-8\n2 2e-10\n");
        Run.of("info", table).assertRefused("sigma8", "(Mpc/h)^3");
    }
}
