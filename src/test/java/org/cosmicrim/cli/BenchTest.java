package org.cosmicrim.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

/** That the jobs run and report, and not how fast. */
class BenchTest {
    @Test
    void bareJobsAreReportedUnderTheirNames() {
        Run run = Run.ok("bench", "standard", "reconstruct", "--bare", "--n", 16, "--json");
        assertEquals(List.of("standard", "reconstruct"), List.copyOf(run.json().keySet()));
        assertTrue(run.err().contains("16^3 cells"), run.err());
    }
}
