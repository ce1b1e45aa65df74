package org.cosmicrim.task;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.EngineChoice;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.OutputGuard;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchMemoryTest {
    @Test
    void cataloguesOfManyLengthsDoNotPileUpBuffers(@TempDir Path folder) {
        List<Path> inputs = IntStream.range(0, 12)
                .mapToObj(i -> Path.of(Integer.toString(40_000 + i)))
                .toList();
        BatchPlan plan = BatchPlan.of(
                inputs,
                new OutputGuard(List.of(), false),
                new BatchPlan.Destination(folder.toString(), false, true),
                Shard.WHOLE);
        Batch.Recipe recipe = new Batch.Recipe(
                count -> Halos.of(Tasks.HALOS.heaviest(Integer.parseInt(count.toString()) / 64e6), null, 20, null),
                MethodSettings.defaults(Method.STANDARD),
                "",
                input -> "test");
        try (Session session = new Session(EngineChoice.ND4J)) {
            List<Long> bytes = new ArrayList<>();
            new Batch(plan, recipe, false).run(session, Progress.SILENT, new Batch.Listener() {
                @Override
                public void done(BatchPlan.Job job, Volume field) {
                    bytes.add(session.workspace().bytes());
                }

                @Override
                public void failed(BatchPlan.Job job, String complaint) {
                    throw new AssertionError(complaint);
                }
            });
            // Each length takes 1.6 MB of its own, so twelve would take 19.
            assertTrue(Collections.max(bytes) < 8e6, bytes.toString());
        }
    }
}
