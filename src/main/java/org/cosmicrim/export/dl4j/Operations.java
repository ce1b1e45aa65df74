package org.cosmicrim.export.dl4j;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.nd4j.autodiff.samediff.SDVariable;
import org.nd4j.autodiff.samediff.SameDiff;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ops.impl.layers.convolution.config.Conv3DConfig;
import org.nd4j.linalg.factory.Nd4j;

/** Builds a trace's lines in SameDiff. Every array keeps the minibatch as its first axis, which is 1 for weights. */
final class Operations {
    private final SameDiff graph;
    private final SDVariable input;
    private final Map<String, SDVariable> weights;
    private final List<String> lines;
    private final Map<Integer, SDVariable> built = new HashMap<>();

    Operations(SameDiff graph, SDVariable input, Map<String, SDVariable> weights, List<String> lines) {
        this.lines = lines;
        this.graph = graph;
        this.input = input;
        this.weights = weights;
    }

    /** Builds only what the line needs: SameDiff takes a result that nothing reads for a loss. */
    SDVariable line(int number) {
        SDVariable value = built.get(number);
        if (value == null) {
            value = value(List.of(lines.get(number).split(" ", -1)));
            built.put(number, value);
        }
        return value;
    }

    private SDVariable value(List<String> words) {
        List<String> arguments = words.subList(1, words.size());
        return switch (words.get(0)) {
            case "input" -> run(input, 2, 1, Integer.parseInt(arguments.get(0)), Integer.parseInt(arguments.get(1)));
            case "weight" -> Objects.requireNonNull(weights.get(arguments.get(0)));
            case "constant" -> graph.constant(Float.parseFloat(arguments.get(0)));
            case "table" ->
                graph.constant(Nd4j.createFromArray(
                        arguments.stream().map(Float::valueOf).toArray(Float[]::new)));
            default ->
                computed(
                        words.get(0),
                        arguments.stream().mapToInt(Integer::parseInt).toArray());
        };
    }

    private SDVariable computed(String operation, int[] n) {
        SDVariable x = line(n[0]);
        return switch (operation) {
            case "add" -> x.add(line(n[1]));
            case "subtract" -> x.sub(line(n[1]));
            case "multiply" -> x.mul(line(n[1]));
            case "tanh" -> graph.math().tanh(x);
            case "spread" -> line(n[1]).mul(0).add(x);
            case "row" -> run(x.reshape(1, 1, -1), 3, 2, n[1], n[1] + n[2]);
            case "channels" -> run(x.reshape(-1, n[1], n[2]), 3, 2, n[3], n[3] + n[4]);
            case "flatten" -> x.reshape(-1, n[1]);
            case "join" ->
                n.length == 1
                        ? x
                        : graph.concat(-1, Arrays.stream(n).mapToObj(this::line).toArray(SDVariable[]::new));
            case "scatter" -> graph.unsortedSegmentSum(x.reshape(-1), line(n[1]).castTo(DataType.INT32), n[2]);
            case "fold" -> x.reshape(-1, n[1], 2, n[2], 2, n[3], 2 * n[4]).permute(0, 1, 3, 5, 2, 4, 6);
            case "unfold" -> x.reshape(-1, n[1], n[2], n[3], 2, 2, 2 * n[4]).permute(0, 1, 4, 2, 5, 3, 6);
            case "convolve" ->
                convolve(
                        x.reshape(-1, n[2], n[3], n[4], n[6]),
                        line(n[1]).reshape(n[5], n[5], n[5], n[6], n[7]),
                        n[5],
                        n[2],
                        n[3],
                        n[4]);
            default -> throw new IllegalArgumentException("a trace has no operation '" + operation + "'");
        };
    }

    /** DeepLearning4J pads only with zeros, so the volume is wrapped first. */
    private SDVariable convolve(SDVariable volume, SDVariable kernel, int side, int... cells) {
        int halo = side / 2;
        SDVariable padded = volume;
        for (int axis = 1; axis <= 3 && halo > 0; axis++) {
            int length = cells[axis - 1];
            padded = graph.concat(
                    axis, run(padded, 5, axis, length - halo, length), padded, run(padded, 5, axis, 0, halo));
        }
        return graph.cnn()
                .conv3d(
                        padded,
                        kernel,
                        Conv3DConfig.builder()
                                .kD(side)
                                .kH(side)
                                .kW(side)
                                .dataFormat(Conv3DConfig.NDHWC)
                                .build());
    }

    /** By slice, because the gradient of ND4J's strided slice is wrong for some shapes. A size of −1 takes a whole axis. */
    private SDVariable run(SDVariable array, int rank, int axis, int from, int to) {
        int[] begin = new int[rank];
        int[] size =
                IntStream.range(0, rank).map(a -> a == axis ? to - from : -1).toArray();
        begin[axis] = from;
        return graph.slice(array, begin, size);
    }
}
