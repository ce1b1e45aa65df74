package org.cosmicrim.io;

import static org.cosmicrim.Fixtures.assertClose;
import static org.cosmicrim.Fixtures.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.cosmicrim.Fixtures;
import org.cosmicrim.field.BoxSize;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Extent;
import org.cosmicrim.io.table.ColumnChoice;
import org.cosmicrim.io.table.Unit;
import org.cosmicrim.io.table.Units;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the tables here a backslash ends a line. */
class TextCataloguesTest {
    @TempDir
    Path folder;

    private Catalogue read(String text, Double side, String columns, String units) {
        Path file = folder.resolve("halos.txt");
        FileAccess.writeText(file, text.replace('\\', '\n'));
        return new ReadingChoices(
                        BoxSize.of(side),
                        null,
                        ColumnChoice.parse(Objects.toString(columns, "")),
                        Units.parse(Objects.toString(units, "")),
                        null,
                        false)
                .readCatalogue(file);
    }

    private static void assertTheTwoHalos(Catalogue halos) {
        assertClose(new float[] {1.5f, 40, 2, 30.25f, 3, 20}, halos.positions(), 1e-6);
        assertClose(Fixtures.tabulate(2, i -> Math.pow(10, 12 + i)), halos.masses(), 1e-5);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.5 2 3 1e12\\40 30.25 20 1e13",
                "\uFEFFX,Y,Z,Mass\r\n\r\n1.5,2,3,1E+12\r\n,,,\r\n40,30.25,20,1E+13\r\n",
                "x,y,z,mass\r1.5,2,3,1e12\r40,30.25,20,1e13\r",
                "Halos of run 3;;;\\\\x;y;z;M200c\\1,5;2;3;1e12\\40;30,25;20;1,0e13\\",
                "x y z m\\1,5 2 3 1e12\\40 30,25 20 1e13",
                "\"name\",\"x\",\"y\",\"z\",\"mass\"\\\"a, \"\"b\"\"\",\"1,5\",\"2\",\"3\",\"1e12\"\\\"\",\"40\",\"30,25\",\"20\",\"1e13\"",
                ",mass,pos_z,pos_y,pos_x\\0,1e12,3,2,1.5\\,mass,pos_z,pos_y,pos_x\\1,1e13,20,30.25,40",
                "note\tx\ty\tz\thalo mass\\\t1.5\t2\t3\t1D12\\big one\t40\t30.25\t20\t1D13",
                "0,1,2,3\\1.5,2,3,1e12 # first\\40,30.25,20,1e13",
                "# x [kpc/h] y [kpc/h] z [kpc/h] log10(M) [Msun/h]\\1500 2000 3000 12\\40000 30250 20000 13",
                "x,y,z,mass\\kpc/h,kpc/h,kpc/h,1e10 Msun/h\\1500,2000,3000,100\\40000,30250,20000,1000",
                "x y z mass\\1500 2000 3000 12\\40000 30250 20000 13",
                "# h = 0.5\\x_Mpc y_Mpc z_Mpc mass_Msun\\3 4 6 2e12\\80 60.5 40 2e13",
                "# z = 1, positions in physical Mpc/h\\x y z mass\\0.75 1 1.5 1e12\\20 15.125 10 1e13",
                "x y z mvir pid\\1.5 2 3 1e12 -1\\1.6 2 3 1e11 0\\40 30.25 20 1e13 -1"
            })
    void tablesAreReadAsPeopleSaveThem(String text) {
        assertTheTwoHalos(read(text, 50.0, null, null));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "7 1.5 2 3 1e12\\8 40 30.25 20 1e13|2,3,4,5|",
                "7 1.5 2 3 12\\8 40 30.25 20 13|id,x,y,z,logm|",
                "a b c d x\\1.5 2 3 1e12 9\\40 30.25 20 1e13 9|A,B,C,D|",
                "x y z mvir m2\\1.5 2 3 5 2\\40 30.25 20 6 3|logmass=m2|1e10 Msun/h",
                "x y z m\\0.03 0.04 0.06 1e12\\0.8 0.605 0.4 1e13||50 Mpc/h"
            })
    void theUserNamesColumnsAndUnits(String text, String columns, String units) {
        assertTheTwoHalos(read(text, 50.0, columns, units));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "x,y,z\\1,2,3\\4,5||line 3 has 2 cells",
                "x,y,z\\1,NA,3\\4,5,6||line 2 has 'NA'",
                "x,y,z,mass\\1,2,3,\\4,5,6,1e12||line 2 has '' in column 4",
                "x y z\\1 2 3\\4 nan 6||line 3",
                "x;y;z;m\\1.5;2;3;1,200||thousands",
                "x,y,z\\1,5,2,5,3,5||the header names 3 columns",
                "RA Dec z\\10 20 0.1||sky coordinates",
                "1 2 3 4 5||--columns",
                "x y z ra dec\\1 2 3 4 5||light cone",
                "x,y,z\\#DIV/0!,2,3\\4,5,6||line 2 has '#DIV/0!'",
                "x y z x\\1 2 3 4||two columns are named x",
                "x y z\\1 2 3|mass=m|no column 'm'",
                "x y z\\1 2 3|weight=m|ROLE=COLUMN",
                "x[Mpc] y[Mpc] z[Mpc]\\1 2 3||states no h",
                "x[Mpc/h] y[kpc/h] z[Mpc/h]\\1 2 3||one unit",
                "x y z||no rows"
            })
    void whatIsUnclearIsRefusedByCause(String text, String columns, String cause) {
        assertRefused(cause, () -> read(text, 50.0, columns, null));
    }

    @Test
    void aBoxThatFitsOnlyWithoutItsHIsNotGuessedAt() {
        String text = "# BoxSize = 50, h = 0.5\\x[Mpc] y[Mpc] z[Mpc]\\1 2 3\\49 30 20";
        assertRefused("--units", () -> read(text, null, null, null));
        assertEquals(Extent.cube(25), read(text, null, null, "Mpc").extent());
        assertEquals(Extent.cube(50), read(text, null, null, "Mpc/h").extent());
    }

    @Test
    void textChunksAreJoinedAndAGapIsNamed() throws IOException {
        Path first = Files.writeString(folder.resolve("halos_7.0.ascii"), "#x y z mvir\n1.5 2 3 1e12\n");
        Path last = Files.writeString(folder.resolve("halos_7.2.ascii"), "#x y z mvir\n40 30.25 20 1e13\n");
        assertRefused("lacks chunk 1", () -> DataFiles.read(first, 50.0));
        Files.writeString(folder.resolve("halos_7.1.ascii"), "#x y z mvir\n");
        assertTheTwoHalos(DataFiles.readCatalogue(last, 50.0));
    }

    @ParameterizedTest
    @CsvSource({
        "h^-1 Mpc, 1",
        "Mpc / littleh, 1",
        "$h^{-1}$ Mpc, 1",
        "cMpc/h, 1",
        "Mpc h-1, 1",
        "ckpc/h, 1e-3",
        "Gpc/h, 1e3",
        "Mpc, 0.5",
        "pkpc, 2e-3",
        "10**3 kpc/h, 1"
    })
    void lengthsHaveManySpellings(String unit, double scale) {
        assertEquals(scale, Unit.length(unit).orElseThrow().scale(0.5, 3), 1e-12);
    }
}
