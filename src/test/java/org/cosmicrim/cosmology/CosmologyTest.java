package org.cosmicrim.cosmology;

import static org.cosmicrim.Fixtures.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.cosmicrim.Fixtures;
import org.cosmicrim.io.PowerTables;
import org.junit.jupiter.api.Test;

class CosmologyTest {
    @Test
    void growthMatchesPmwd() throws IOException {
        List<String> rows = Files.readAllLines(Fixtures.resource("growth.txt")).stream()
                .filter(line -> !line.startsWith("#"))
                .toList();
        assertEquals(5, rows.size());
        for (String row : rows) {
            double[] v = Arrays.stream(row.split(" +", -1))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            Growth growth = Growth.at(Cosmology.DEFAULT, v[0]);
            double[] ratios = {
                growth.d1() / v[1],
                growth.d2() / Math.pow(growth.d1(), 2) / v[2],
                growth.f1() / v[3],
                growth.f2() / v[4]
            };
            assertArrayEquals(new double[] {1, 1, 1, 1}, ratios, 1e-4, row);
        }
    }

    @Test
    void growthWithMatterAloneIsExact() {
        Growth growth = Growth.at(new Cosmology(1, 0.05, 0.7, 1, 0.8), 3);
        assertArrayEquals(
                new double[] {0.25, -3.0 / 7 / 16, 1, 2},
                new double[] {growth.d1(), growth.d2(), growth.f1(), growth.f2()},
                1e-7);
    }

    @Test
    void eisensteinHuFollowsCamb() {
        LinearPower camb = PowerTables.read(Fixtures.resource("linear-power-z0.txt"));
        assertEquals(0.8159, camb.sigma8(), 5e-4);
        LinearPower fitted = LinearPower.of(Cosmology.DEFAULT);
        for (double k = 1e-3; k < 5; k *= 1.05) {
            assertEquals(1, fitted.at(k) / camb.at(k), 0.045, "k = " + k);
        }
    }

    @Test
    void impossibleValuesAreNamed() {
        assertRefused("HUBBLE", () -> new Cosmology(0.3, 0.05, 67.74, 0.96, 0.8));
        assertRefused("redshift", () -> Growth.at(Cosmology.DEFAULT, -0.5));
        assertRefused("redshift", () -> Growth.at(Cosmology.DEFAULT, Double.NaN));
        assertRefused("positive", () -> new LinearPower(new double[] {0.1, 1}, new double[] {5, -1}));
        assertRefused("wider table", () -> new LinearPower(new double[] {0.1, 1}, new double[] {5, 1}).at(2));
    }
}
