package org.cosmicrim.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.cosmicrim.Boxes;
import org.cosmicrim.Fixtures;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.field.Box;
import org.cosmicrim.io.ReadingChoices;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The box's size and shape, and positions that do not fit it. */
class BoxSizeTest {
    private static final Path OBLONG = Fixtures.resource("cases/oblong.csv");

    @TempDir
    Path directory;

    /** Every {@code stride}th halo of the sample, with each coordinate mapped by {@code transform}. */
    private Path writeSample(int stride, DoubleUnaryOperator transform) {
        Map<String, float[]> columns = Boxes.columns(row -> row % stride == 0);
        columns.replaceAll((name, values) -> name.equals("MASS")
                ? values
                : Fixtures.tabulate(values.length, i -> transform.applyAsDouble(values[i])));
        return Boxes.write(directory.resolve("catalogue.fits"), columns, Map.of());
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 392", "1, 0, 398", "1, -200, 392", "100, 0, 392"})
    void aBoxThatIsSlightlyTooSmallIsRefused(int stride, double offset, double side) {
        Run.of("info", writeSample(stride, position -> position + offset), "--box", side)
                .assertRefused("beyond a box");
    }

    @ParameterizedTest
    @CsvSource({"1, 0.3", "1, 4", "1, 10", "30, 4", "100, 8", "300, 4"})
    void halosThatAreDisplacedPastTheEdgeAreAccepted(int stride, double displacement) {
        Random random = new Random(1);
        for (int trial = 0; trial < 5; trial++) {
            Run.ok(
                    "info",
                    writeSample(stride, position -> position + displacement * random.nextGaussian()),
                    "--box",
                    400);
        }
    }

    @Test
    void positionsMayBeFractionsOfTheBox() {
        Path fractions = writeSample(1, position -> position / 400);
        Run.ok("info", fractions, "--box", 400).assertPrints("fractions of the box", "(323.706");
        Run.of("info", fractions).assertRefused("fractions", "--box");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "BoxSize: 100 100 200",
                "box = [100., 100., 200.]",
                "Box size: 100 x 100 x 200 Mpc/h",
                "BoxSize,100,100,200",
                "Lx = 100, Ly = 100, Lz = 200"
            })
    void aCommentMayStateThreeSides(String comment) throws IOException {
        Path file = Files.writeString(
                directory.resolve("oblong.csv"), Files.readString(OBLONG).replace("BoxSize: 100 100 200", comment));
        Run.ok("info", file).assertPrints("box: 100 x 100 x 200 Mpc/h", "600 halos", "number density: 0.0003 ");
    }

    @Test
    void theOptionTakesThreeSides() throws IOException {
        Path file = Files.writeString(
                directory.resolve("oblong.csv"), Files.readString(OBLONG).replace("BoxSize", "Rows"));
        Path painted = directory.resolve("painted.fits");
        Run.ok("paint", file, "--box", "100,100,200", "-o", painted);
        assertEquals(
                new Box(new Grid(16, 16, 32), 6.25),
                ReadingChoices.ofBox(null).readVolume(painted).box());
        Run.ok("power", painted, "--box", "100,100,200");
        Run.of("power", painted, "--box", "100,200,100").assertRefused("order of the sides");
        Run.of("info", file, "--box", "100,5").assertRefused("2 sides");
    }

    /** 40 cells along x, the nearest to 6.25 Mpc/h, would not divide the other sides. */
    @Test
    void theDefaultGridTilesAnOblongBox() {
        Path field = directory.resolve("field.fits");
        Run.ok("generate", "--box", "240,300,420", "-o", field);
        assertEquals(
                new Box(new Grid(32, 40, 56), 7.5),
                ReadingChoices.ofBox(null).readVolume(field).box());
    }
}
