package org.cosmicrim.field;

import static org.cosmicrim.Fixtures.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.Boxes;
import org.cosmicrim.Fixtures;
import org.junit.jupiter.api.Test;

class CatalogueTest {
    private static final Catalogue SAMPLE = Boxes.sample();

    private static Catalogue part(int most, double side, Predicate<float[]> kept) {
        List<float[]> halos = IntStream.range(0, SAMPLE.count())
                .mapToObj(row -> Fixtures.tabulate(3, axis -> SAMPLE.positions()[axis * SAMPLE.count() + row]))
                .filter(kept)
                .limit(most)
                .toList();
        int count = halos.size();
        return new Catalogue(
                Fixtures.tabulate(3 * count, i -> halos.get(i % count)[i / count]),
                null,
                null,
                Extent.cube(side),
                Description.UNKNOWN);
    }

    private static Catalogue pair(float[] velocities, float[] masses, double redshift) {
        return new Catalogue(
                new float[] {1, 2, 3, 4, 95, 2},
                velocities,
                masses,
                Extent.cube(100),
                Description.UNKNOWN.atRedshift(redshift));
    }

    @Test
    void aPieceOfABoxIsRefusedHoweverFewItsHalos() {
        assertRefused("empty", () -> part(64_000, 400, at -> at[1] < 150 || at[1] > 180));
        assertRefused("blocks", () -> part(64_000, 400, at -> at[0] < 200 || at[1] < 200 || at[2] < 200));
        assertRefused("empty", () -> part(300, 400, at -> at[2] < 340));
        assertRefused("empty", () -> part(40, 400, at -> at[0] < 200));
        assertRefused("empty", () -> part(12, 400, at -> at[0] < 30));
    }

    @Test
    void sparseOrSmallWholeBoxesPass() {
        Random random = new Random(1);
        for (int trial = 0; trial < 40; trial++) {
            int wanted = (int) Math.pow(10, 4 * random.nextDouble());
            assertEquals(wanted, part(wanted, 400, at -> random.nextBoolean()).count());
        }
        Stream.of(50, 100, 200)
                .forEach(side -> part(64_000, side, at -> Math.max(at[0], Math.max(at[1], at[2])) < side));
    }

    /** At z = 1 in the default cosmology H = 177.83 h km/s/Mpc, so 1000 km/s is 2000/177.83 = 11.247 Mpc/h. */
    @Test
    void redshiftSpaceHasTheFactorOnePlusZAndWraps() {
        float[] moved = pair(new float[] {7, 7, 7, 7, 1000, -1000}, null, 1)
                .inRedshiftSpace(Axis.Z)
                .positions();
        assertArrayEquals(new float[] {1, 2, 3, 4, 6.247f, 90.753f}, moved, 1e-3f);
    }

    @Test
    void massesMustBeAbleToServeAsWeights() {
        assertRefused(
                "row 2 has mass -1", () -> pair(null, new float[] {3, -1}, 0).weights(Weighting.MASS));
        assertRefused("zero", () -> pair(null, new float[] {0, 0}, 0).weights(Weighting.MASS));
        assertRefused(
                "row 1 has mass NaN",
                () -> pair(null, new float[] {Float.NaN, 1}, 0).heaviest(1e-6));
    }

    @Test
    void aDensityKeepsTheHeaviest() {
        Catalogue kept = pair(new float[] {10, 20, 30, 40, 50, 60}, new float[] {3, 5}, 0)
                .heaviest(1e-6);
        assertArrayEquals(new float[] {2, 4, 2}, kept.positions());
        assertArrayEquals(new float[] {20, 40, 60}, kept.velocities());
    }
}
