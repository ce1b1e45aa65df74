package org.cosmicrim.network;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.cosmicrim.BadInputException;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;

/** A network's parameters: drawn at random, taken from a stored model, or grown from a smaller one. */
public final class Weights implements Parameters {
    private interface Source {
        float[] values(String name, Shape shape, Runs runs, double bound);
    }

    private final Workspace workspace;
    private final Source source;
    private final Map<String, Tensor> declared = new LinkedHashMap<>();

    private Weights(Workspace workspace, Source source) {
        this.workspace = workspace;
        this.source = source;
    }

    public static Weights random(Workspace workspace, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return new Weights(workspace, (name, shape, runs, bound) -> {
            float[] values = new float[shape.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = (float) (bound * random.nextDouble(-1, 1));
            }
            return values;
        });
    }

    public static Weights stored(Workspace workspace, Map<String, float[]> byName) {
        return new Weights(workspace, (name, shape, runs, bound) -> {
            float[] values = byName.get(name);
            if (values == null || values.length != shape.size()) {
                throw new BadInputException(
                        "the model lacks the " + shape.size() + " weights of '" + name + "'; copy or train it again");
            }
            return values;
        });
    }

    /**
     * Weights that start as these, in a network that may be wider. New channels are random, but no old channel listens
     * to them yet, so at first the network computes what this one does.
     */
    public Weights grown(long seed) {
        Source fresh = random(workspace, seed).source;
        return new Weights(workspace, (name, shape, runs, bound) -> {
            float[] values = fresh.values(name, shape, runs, bound);
            Tensor old = declared.get(name);
            if (old != null) {
                embed(old.toArray(), old.shape(), values, shape, runs);
            }
            return values;
        });
    }

    private static void embed(float[] old, Shape small, float[] values, Shape large, Runs runs) {
        for (int i = 0; i < values.length; i++) {
            int output = formerIndex(i % large.channels(), large.channels(), small.channels(), runs.outputs());
            int input = formerIndex(i / large.channels() % large.rows(), large.rows(), small.rows(), runs.inputs());
            int tap = i / large.channels() / large.rows();
            if (output >= 0) {
                values[i] = input < 0 ? 0 : old[(tap * small.rows() + input) * small.channels() + output];
            }
        }
    }

    /** −1 for a new channel. */
    private static int formerIndex(int index, int size, int formerSize, int runs) {
        int place = index % (size / runs);
        return place < formerSize / runs ? index / (size / runs) * (formerSize / runs) + place : -1;
    }

    static String prefix(int stage) {
        return stage == 0 ? "" : "stage" + (stage + 1) + ".";
    }

    /** Asking again for a name gives the same tensor. */
    @Override
    public Tensor kernel(String name, Shape shape, Runs runs, double bound) {
        return declared.computeIfAbsent(name, key -> workspace.upload(shape, source.values(name, shape, runs, bound)));
    }

    /** One stage's parameters, in the order of declaration. */
    public Map<String, Tensor> byName(int stage) {
        Map<String, Tensor> own = new LinkedHashMap<>(declared);
        own.keySet().removeIf(name -> stage == 0 ? name.startsWith("stage") : !name.startsWith(prefix(stage)));
        return own;
    }

    public Map<String, float[]> toHost() {
        Map<String, float[]> values = new LinkedHashMap<>();
        declared.forEach((name, tensor) -> values.put(name, tensor.toArray()));
        return values;
    }
}
