package org.cosmicrim.export.dl4j;

import java.util.List;
import java.util.Map;
import org.deeplearning4j.nn.conf.inputs.InputType;
import org.deeplearning4j.nn.conf.layers.samediff.SDLayerParams;
import org.deeplearning4j.nn.conf.layers.samediff.SameDiffLayer;
import org.nd4j.autodiff.samediff.SDVariable;
import org.nd4j.autodiff.samediff.SameDiff;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.impl.controlflow.compat.StopGradient;
import org.nd4j.shade.jackson.annotation.JsonCreator;
import org.nd4j.shade.jackson.annotation.JsonProperty;

/**
 * A traced cell as a SameDiff layer, from a row that holds all of its inputs to one that holds all of its outputs. Saved
 * graphs name this class and its properties, and it needs nothing but DeepLearning4J.
 */
public final class CellLayer extends SameDiffLayer {
    private static final long serialVersionUID = 1L;

    @JsonProperty
    private final List<String> lines;

    @JsonProperty
    private final Map<String, Integer> weightSizes;

    @JsonProperty
    private final int outputSize;

    @JsonCreator
    public CellLayer(
            @JsonProperty("lines") List<String> lines,
            @JsonProperty("weightSizes") Map<String, Integer> weightSizes,
            @JsonProperty("outputSize") int outputSize) {
        this.lines = lines;
        this.weightSizes = weightSizes;
        this.outputSize = outputSize;
    }

    @Override
    public void defineParameters(SDLayerParams parameters) {
        weightSizes.forEach((name, size) -> parameters.addWeightParam(name, 1, size));
    }

    /** The trained values are set afterwards. */
    @Override
    public void initializeParameters(Map<String, INDArray> parameters) {
        parameters.values().forEach(values -> values.assign(0));
    }

    @Override
    public SDVariable defineLayer(SameDiff graph, SDVariable input, Map<String, SDVariable> weights, SDVariable mask) {
        SDVariable half = new Operations(graph, input, weights, lines)
                .line(lines.size() - 1)
                .mul(0.5);
        // DeepLearning4J 1.0.0-M2.1 adds the gradient that reaches a SameDiff layer to itself, so half is held back.
        return half.add(new StopGradient(graph, half).outputVariable());
    }

    @Override
    public InputType getOutputType(int index, InputType input) {
        return InputType.feedForward(outputSize);
    }
}
