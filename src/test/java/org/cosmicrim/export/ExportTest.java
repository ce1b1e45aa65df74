package org.cosmicrim.export;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cosmicrim.Fixtures;
import org.cosmicrim.Installation;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.EngineChoice;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tape;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.io.Json;
import org.cosmicrim.io.ModelFiles;
import org.cosmicrim.network.Weights;
import org.cosmicrim.reconstruction.Model;
import org.cosmicrim.task.Export;
import org.cosmicrim.task.Session;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DeepLearning4J's forward pass and gradients, as an independent check of ours. One graph is from release 0.4.0. */
class ExportTest {
    private static final int SIDE = 8;
    private static final List<String> MODELS = List.of("default", "paper", "stored");

    @TempDir
    Path root;

    @Test
    void dl4jRunsAndFineTunesBothCellsAndAgreesWithUs() throws IOException, InterruptedException {
        Map<Path, float[]> expected = new LinkedHashMap<>();
        try (Session session = new Session(EngineChoice.ND4J)) {
            Path stored = Files.createDirectory(root.resolve("stored"));
            Files.copy(Fixtures.resource("stored-0.4.0/plain.zip"), stored.resolve("cell.zip"));
            ours(session.workspace(), ModelFiles.read(Fixtures.resource("stored-0.4.0/plain.rim")), stored, expected);
            for (String name : List.of("default", "paper")) {
                Model model = Export.modelNamed(name);
                Path folder = root.resolve(name);
                session.run(new Export(model, SIDE, 1, 2, folder.resolve("cell.zip"), false), Progress.SILENT);
                Fixtures.assertRefused(
                        "--overwrite", () -> new Export(model, SIDE, 1, 2, folder.resolve("cell.zip"), false));
                ours(session.workspace(), model, folder, expected);
            }
        }
        runUser();
        assertEquals(2 * (4 + 25) + 5 + 12, expected.size());
        for (Map.Entry<Path, float[]> entry : expected.entrySet()) {
            Fixtures.assertClose(read(entry.getKey()), entry.getValue(), 2e-4);
        }
        for (String name : MODELS) {
            float[] losses = read(root.resolve(name).resolve("losses"));
            assertTrue(losses[1] < 0.999 * losses[0], Arrays.toString(losses));
        }
    }

    /** Writes random inputs, and notes our outputs and the gradients of their sum of squares. */
    private static void ours(Workspace workspace, Model model, Path folder, Map<Path, float[]> expected)
            throws IOException {
        Weights weights = Weights.stored(workspace, model.weights());
        CellStep cell = new CellStep(weights, model.card().architecture(), Grid.cube(SIDE), 1);
        List<Tensor> inputs = new ArrayList<>();
        List<String> lines = new ArrayList<>();
        for (Trace.Port port : cell.inputs()) {
            Shape shape = new Shape(1, port.grid().cells(), port.channels());
            float[] values = Fixtures.gaussian(shape.size(), inputs.size());
            inputs.add(workspace.upload(shape, values));
            lines.add(port.grid().nx() + " " + Arrays.toString(values));
        }
        Files.write(folder.resolve("inputs"), lines);
        List<Tensor> outputs = cell.apply(inputs);
        IntStream.range(0, outputs.size())
                .forEach(i -> expected.put(
                        folder.resolve("output" + i), outputs.get(i).toArray()));
        Map<String, Tensor> named = weights.byName(0);
        named.keySet().removeIf(name -> name.matches("step[^1].*"));
        Iterator<Tensor> gradients = Tape.differentiate(
                        List.copyOf(named.values()),
                        () -> Term.sum(cell.apply(inputs).stream()
                                        .map(output -> Sums.all(output.squared()))
                                        .toList())
                                .evaluate())
                .byVariable()
                .iterator();
        named.keySet()
                .forEach(name -> expected.put(
                        folder.resolve("cell_" + name.replace('_', '-')),
                        gradients.next().toArray()));
    }

    private void runUser() throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                Installation.home().resolve("engines/nd4j") + "/*" + File.pathSeparator
                        + Fixtures.resource("growth.txt").getParent(),
                "org.cosmicrim.export.Dl4jUser"));
        MODELS.forEach(name -> command.add(root.resolve(name).toString()));
        Process user = new ProcessBuilder(command).redirectErrorStream(true).start();
        String said = new String(user.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, user.waitFor(), said);
    }

    private static float[] read(Path file) throws IOException {
        return Json.parse(Files.readString(file), float[].class);
    }
}
