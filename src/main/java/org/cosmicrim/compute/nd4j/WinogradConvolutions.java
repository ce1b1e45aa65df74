package org.cosmicrim.compute.nd4j;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Periodic convolutions by Winograd's method across y and z: 20 multiplications a cell in place of 125 for a 5³ kernel,
 * and 6.75 in place of 27 for a 3³ one. An output does not depend on which thread made it.
 */
final class WinogradConvolutions implements HostConvolutions {
    private static final int LAYERS_KEPT = 512;

    /** An array that grows to the largest size asked for. */
    private static final class Room {
        private float[] values = new float[0];

        float[] atLeast(int size) {
            if (values.length < size) {
                values = new float[size];
            }
            return values;
        }
    }

    /** One thread's memory: a tile as it is, half transformed, and a batch of them at the points. */
    private record Desk(Room plain, Room between, Room inputs, Room outputs, Room weights) {}

    private final Team team;
    private final Matrices simd;
    private final List<Desk> desks;
    private final Map<HostLayer, Tiling> tilings = new HashMap<>();

    WinogradConvolutions(Team team, Matrices simd) {
        this.team = team;
        this.simd = simd;
        desks = Stream.generate(() -> new Desk(new Room(), new Room(), new Room(), new Room(), new Room()))
                .limit(team.size())
                .toList();
    }

    @Override
    public void convolve(HostLayer layer, float[] input, float[] kernel, float[] output) {
        Tiling t = tiling(layer);
        float[] weights = transformedKernel(t, kernel);
        team.each(t.batches(), (batch, member) -> {
            Desk desk = desks.get(member);
            int tiles = Math.min(t.batch, t.count - batch * t.batch);
            float[] inputs = transformedInputs(t, desk, input, batch, tiles);
            float[] products = desk.outputs().atLeast(tiles * t.points() * t.outputStride);
            for (int point = 0; point < t.points(); point++) {
                for (int row = point; row < tiles * t.points(); row += t.points()) {
                    simd.multiply(
                            t.forward,
                            inputs,
                            row * t.inputStride,
                            weights,
                            point * t.weightStride,
                            products,
                            row * t.outputStride);
                }
            }
            float[] plain = desk.plain().atLeast(t.points() * t.outputStride);
            float[] between = desk.between().atLeast(t.points() * t.outputStride);
            for (int i = 0; i < tiles; i++) {
                t.winograd.toOutput.apply(
                        simd,
                        products,
                        i * t.points() * t.outputStride,
                        between,
                        plain,
                        0,
                        t.outputStride,
                        t.outputLength);
                t.copyOutputs(batch * t.batch + i, output, plain, false);
            }
        });
    }

    /** Each thread sums over a fixed share of the tiles, so a run repeats on as many threads. */
    @Override
    public void kernelGradient(HostLayer layer, float[] input, float[] outputGradient, float[] gradient) {
        Tiling t = tiling(layer);
        int shares = Math.min(team.size(), t.batches());
        int size = t.points() * t.weightStride;
        team.each(shares, (share, member) -> {
            Desk desk = desks.get(share);
            float[] sums = desk.weights().atLeast(size);
            Arrays.fill(sums, 0, size, 0);
            for (int batch = share * t.batches() / shares; batch < (share + 1) * t.batches() / shares; batch++) {
                addBatch(t, desk, input, outputGradient, batch, sums);
            }
            t.winograd.toKernelGradient.apply(
                    simd, sums, 0, desk.between().atLeast(size), sums, 0, t.weightStride, t.weightLength);
        });
        for (Desk desk : desks.subList(0, shares)) {
            for (int row = 0; row < layer.side() * layer.side(); row++) {
                t.kernel.collect(
                        gradient,
                        row * t.weightLength,
                        desk.weights().atLeast(size),
                        row * t.weightStride,
                        t.weightLength);
            }
        }
    }

    private void addBatch(Tiling t, Desk desk, float[] input, float[] outputGradient, int batch, float[] sums) {
        int tiles = Math.min(t.batch, t.count - batch * t.batch);
        float[] inputs = transformedInputs(t, desk, input, batch, tiles);
        float[] gradients = desk.outputs().atLeast(tiles * t.points() * t.outputStride);
        float[] plain = desk.plain().atLeast(t.points() * t.outputStride);
        float[] between = desk.between().atLeast(t.points() * t.outputStride);
        for (int i = 0; i < tiles; i++) {
            t.copyOutputs(batch * t.batch + i, outputGradient, plain, true);
            t.winograd.ofOutputGradient.apply(
                    simd,
                    plain,
                    0,
                    between,
                    gradients,
                    i * t.points() * t.outputStride,
                    t.outputStride,
                    t.outputLength);
        }
        for (int point = 0; point < t.points(); point++) {
            for (int row = point; row < tiles * t.points(); row += t.points()) {
                simd.multiply(
                        t.backward,
                        inputs,
                        row * t.inputStride,
                        gradients,
                        row * t.outputStride,
                        sums,
                        point * t.weightStride);
            }
        }
    }

    private float[] transformedInputs(Tiling t, Desk desk, float[] input, int batch, int tiles) {
        int size = t.points() * t.inputStride;
        float[] plain = desk.plain().atLeast(size);
        float[] between = desk.between().atLeast(size);
        float[] inputs = desk.inputs().atLeast(tiles * size);
        for (int i = 0; i < tiles; i++) {
            t.readInputs(batch * t.batch + i, input, plain);
            t.winograd.ofInput.apply(simd, plain, 0, between, inputs, i * size, t.inputStride, t.inputLength);
        }
        return inputs;
    }

    private float[] transformedKernel(Tiling t, float[] kernel) {
        Desk desk = desks.get(0);
        int size = t.points() * t.weightStride;
        float[] weights = desk.weights().atLeast(size);
        for (int row = 0; row < t.layer.side() * t.layer.side(); row++) {
            t.kernel.spread(kernel, row * t.weightLength, weights, row * t.weightStride, t.weightLength);
        }
        t.winograd.ofKernel.apply(
                simd, weights, 0, desk.between().atLeast(size), weights, 0, t.weightStride, t.weightLength);
        return weights;
    }

    private Tiling tiling(HostLayer layer) {
        if (tilings.size() == LAYERS_KEPT && !tilings.containsKey(layer)) {
            tilings.clear();
        }
        return tilings.computeIfAbsent(layer, key -> new Tiling(key, simd.lanes()));
    }
}
