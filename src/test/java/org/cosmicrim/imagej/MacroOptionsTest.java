package org.cosmicrim.imagej;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Map;
import org.cosmicrim.Fixtures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MacroOptionsTest {
    @Test
    void keysAreWholeWordsAndValuesMayBeQuoted() {
        assertEquals(
                Map.of(
                        "omega_m",
                        "0.3",
                        "m",
                        "7",
                        "flag",
                        MacroOptions.BARE,
                        "a",
                        "x [y] z=1",
                        "b",
                        "it's ]",
                        "blank",
                        ""),
                MacroOptions.parse(" omega_m=0.3 m=7 flag a=[x [y] z=1] blank= b='it''s ]' "));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "word",
                "two words",
                "a] overwrite b=[c",
                "[open",
                "'quoted'",
                "it's ] odd",
                "C:\\new \"x\"",
                "&name",
                "a=b"
            })
    void anyTextSurvivesAsOneValue(String text) {
        assertEquals(Map.of("input", text), MacroOptions.parse(MacroOptions.format(Map.of("input", text))));
    }

    @Test
    void slipsAreNamed() {
        Fixtures.assertRefused("never closed", () -> MacroOptions.parse("input=[a b"));
        Fixtures.assertRefused("given twice", () -> MacroOptions.parse("box=1 box=2"));
        Fixtures.assertRefused("has no key", () -> MacroOptions.parse("box = 1"));
    }
}
