package org.cosmicrim.compute;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.cosmicrim.Fixtures;
import org.cosmicrim.Progress;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.Growth;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Tracers;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.io.ModelFiles;
import org.cosmicrim.network.Sweep;
import org.cosmicrim.network.Weights;
import org.cosmicrim.reconstruction.Machine;
import org.cosmicrim.reconstruction.Model;
import org.cosmicrim.reconstruction.Observation;
import org.junit.jupiter.api.Test;

/** The engine for ND4J's GPU backend, run on ND4J's CPU backend: the same operations, views and transfers. */
class ArrayEngineConformanceTest extends PhysicsConformance {
    private final List<Integer> transfers = Collections.synchronizedList(new ArrayList<>());

    @Override
    Engine start() {
        try (Engine cpu = EngineChoice.start("nd4j")) {
            Constructor<?> constructor = cpu.getClass()
                    .getClassLoader()
                    .loadClass("org.cosmicrim.compute.nd4j.ArrayEngine")
                    .getDeclaredConstructor(String.class, IntConsumer.class);
            constructor.setAccessible(true);
            return (Engine) constructor.newInstance("CPU backend", (IntConsumer) transfers::add);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("no ArrayEngine", e);
        }
    }

    @Override
    double convolutionTolerance() {
        return 2e-5;
    }

    @Test
    void onlyFieldsCrossInAReconstruction() {
        Supplier<float[]> reconstruction = reconstruction(workspace);
        float[] first = reconstruction.get(); // takes the weights across
        transfers.clear();
        float[] result = reconstruction.get();

        // In: the estimate twice, three details, data and model. Out: the update, the drift and the load.
        int cells = result.length;
        List<Integer> eachStep = List.of(2 * cells, 3 * cells, 2 * cells, cells, 3 * cells, cells);
        List<Integer> expected = new ArrayList<>();
        IntStream.range(0, 4).forEach(step -> expected.addAll(eachStep));
        expected.subList(expected.size() - 2, expected.size()).clear(); // the last drift and load are never read
        assertEquals(expected, transfers);
        assertArrayEquals(first, result);
        try (Workspace cpu = new Workspace(EngineChoice.start("nd4j"))) {
            Fixtures.assertClose(reconstruction(cpu).get(), result, 1e-4);
        }
    }

    private static Supplier<float[]> reconstruction(Workspace on) {
        Box box = Box.cube(16, 100);
        Lpt lpt = new Lpt(new Fourier(on, box), Growth.at(Cosmology.DEFAULT, 0));
        Model model = ModelFiles.bundled("catalogue-mass");
        Machine rim = model.card().machine(lpt, LinearPower.of(Cosmology.DEFAULT), Weights.stored(on, model.weights()));
        Tensor positions = on.upload(new Shape(3, 1000, 1), Fixtures.gaussian(3000, 1))
                .times(40)
                .evaluate();
        Observation halos = Observation.ofHalos(new Tracers(positions, on.filled(Shape.column(1000), 1)), box);
        return () -> on.tidily(() -> lpt.fourier()
                .field(rim.path(halos, 1, Sweep.WHOLE, true, Progress.SILENT).get(3))
                .toArray());
    }
}
