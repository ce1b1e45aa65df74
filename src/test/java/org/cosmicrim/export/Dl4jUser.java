package org.cosmicrim.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** A user's program, run with only DeepLearning4J and the layer on its class path. It talks to the test by files. */
final class Dl4jUser {
    private Dl4jUser() {}

    public static void main(String[] folders) throws IOException {
        for (String name : folders) {
            Path folder = Path.of(name);
            ComputationGraph graph =
                    ComputationGraph.load(folder.resolve("cell.zip").toFile(), true);
            INDArray[] inputs = Files.readAllLines(folder.resolve("inputs")).stream()
                    .map(Dl4jUser::parse)
                    .toArray(INDArray[]::new);
            INDArray[] outputs = graph.output(inputs);
            Map<String, INDArray> results = new LinkedHashMap<>();
            IntStream.range(0, outputs.length).forEach(i -> results.put("output" + i, outputs[i].dup('c')));

            INDArray[] zeros = Arrays.stream(outputs).map(Nd4j::zerosLike).toArray(INDArray[]::new);
            graph.setInputs(inputs);
            graph.setLabels(zeros);
            graph.computeGradientAndScore();
            graph.gradient().gradientForVariable().forEach((key, gradient) -> results.put(key, gradient.dup('c')));
            double before = graph.score();
            graph.fit(inputs, zeros);
            graph.save(folder.resolve("tuned.zip").toFile());
            INDArray[] tuned = ComputationGraph.load(folder.resolve("tuned.zip").toFile(), true)
                    .output(inputs);
            double after = Arrays.stream(tuned)
                    .mapToDouble(output -> output.mul(output).sumNumber().doubleValue())
                    .sum();
            results.put("losses", Nd4j.createFromArray((float) before, (float) after));

            for (Map.Entry<String, INDArray> result : results.entrySet()) {
                Files.writeString(
                        folder.resolve(result.getKey()),
                        Arrays.toString(result.getValue().ravel().toFloatVector()));
            }
        }
    }

    /** The side, then the values. */
    private static INDArray parse(String line) {
        Float[] numbers = Pattern.compile("[\\[\\], ]+")
                .splitAsStream(line)
                .map(Float::valueOf)
                .toArray(Float[]::new);
        int side = numbers[0].intValue();
        return Nd4j.createFromArray(Arrays.copyOfRange(numbers, 1, numbers.length))
                .reshape(1, side, side, side, -1);
    }
}
