package org.cosmicrim.task;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HashMap;
import java.util.Map;
import org.cosmicrim.Fixtures;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Slurm's variables as sbatch sets them for each form of --array. */
class ShardTest {
    private static Shard of(int id, int min, int max, int step, int count, int inputs) {
        Map<String, String> environment = new HashMap<>();
        Map.of("ID", id, "MIN", min, "MAX", max, "STEP", step, "COUNT", count)
                .forEach((name, value) -> environment.put("SLURM_ARRAY_TASK_" + name, value.toString()));
        return Shard.ofSlurm(environment, inputs);
    }

    @Test
    void aTaskFindsItsPlaceWhereverTheIndicesStart() {
        assertEquals(new Shard(1, 4), of(0, 0, 3, 1, 4, 100));
        assertEquals(new Shard(4, 4), of(4, 1, 4, 1, 4, 100));
        assertEquals(new Shard(2, 3), of(15, 10, 20, 5, 3, 100));
        assertEquals(Shard.WHOLE, Shard.ofSlurm(Map.of("SLURM_JOB_ID", "7"), 100));
        Fixtures.assertRefused("--shard", () -> of(2, 1, 7, 1, 3, 100));
    }

    @Test
    void aTaskWithItsOwnInputKeepsIt() {
        assertEquals(Shard.WHOLE, of(7, 0, 99, 1, 100, 1));
        assertEquals(Shard.WHOLE, of(2, 1, 7, 1, 3, 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0/4", "5/4", "1/0", "2", "a/b"})
    void aShardOutsideTheBatchIsRefused(String text) {
        Fixtures.assertRefused("from 1 to N", () -> Shard.parse(text));
    }
}
