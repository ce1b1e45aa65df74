package org.cosmicrim.task;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.cosmicrim.compute.Grid;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.network.Sweep;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FootprintTest {
    private static final Grid SURVEY = Grid.cube(320);

    private static Footprint within(double gigabytes) {
        return Footprint.of(new Architecture(8, 4), SURVEY, floats -> bytes(floats) <= gigabytes * 1e9);
    }

    private static double bytes(int floatsPerCell) {
        return (double) Float.BYTES * floatsPerCell * SURVEY.cells();
    }

    /** Java gets 10.2 GB of a job's 12 GiB. */
    @ParameterizedTest
    @ValueSource(doubles = {10.2, 11.3, 14, 20})
    void aSurveyBoxFitsInSlabsThatAreMostlyNotHalo(double gigabytes) {
        Footprint footprint = within(gigabytes);
        assertTrue(bytes(footprint.floatsPerCell()) <= gigabytes * 1e9, footprint.toString());
        assertTrue(footprint.slabDepth() >= 16 && footprint.slabDepth() < 320, footprint.toString());
        assertEquals(0, footprint.slabDepth() % 4);
    }

    @Test
    void itRunsWholeWhereItCanAndAsksForTheLeastWhereNothingFits() {
        assertEquals(Sweep.WHOLE, within(64).slabDepth());
        assertTrue(within(1).floatsPerCell() <= within(10.2).floatsPerCell());
    }
}
