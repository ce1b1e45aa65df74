package org.cosmicrim.export.dl4j;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.export.GraphWriter;
import org.cosmicrim.export.Trace;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.WorkspaceMode;
import org.deeplearning4j.nn.conf.graph.ReshapeVertex;
import org.deeplearning4j.nn.conf.graph.SubsetVertex;
import org.deeplearning4j.nn.conf.layers.Cnn3DLossLayer;
import org.deeplearning4j.nn.conf.layers.Convolution3D;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.deeplearning4j.util.ModelSerializer;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.lossfunctions.LossFunctions;

/** Writes the cell's layer, and after it a squared-error output for each of its results, so that the graph can be fitted. */
public final class Dl4jWriter implements GraphWriter {
    private static final String CELL = "cell";
    private static final double FINE_TUNING_RATE = 1e-4;

    @Override
    public void write(Trace trace, OutputStream stream) throws IOException {
        // ND4J and DeepLearning4J look for their parts through the thread's class loader.
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(Dl4jWriter.class.getClassLoader());
        try {
            ModelSerializer.writeModel(graph(trace), stream, false);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private static ComputationGraph graph(Trace trace) {
        String[] inputs = trace.inputs().stream().map(Trace.Port::name).toArray(String[]::new);
        ComputationGraphConfiguration.GraphBuilder builder = new NeuralNetConfiguration.Builder()
                .updater(new Adam(FINE_TUNING_RATE))
                .trainingWorkspaceMode(WorkspaceMode.NONE)
                .inferenceWorkspaceMode(WorkspaceMode.NONE)
                .graphBuilder()
                .addInputs(inputs);
        for (Trace.Port port : trace.inputs()) {
            builder.addVertex(port.name() + "-row", new ReshapeVertex(-1, port.size()), port.name());
        }
        int size = 0;
        for (Trace.Port port : trace.outputs()) {
            Grid grid = port.grid();
            int end = size + port.size();
            builder.addVertex(port.name() + "-row", new SubsetVertex(size, end - 1), CELL)
                    .addVertex(
                            port.name() + "-volume",
                            new ReshapeVertex(-1, grid.nz(), grid.ny(), grid.nx(), port.channels()),
                            port.name() + "-row")
                    .addLayer(
                            port.name(),
                            new Cnn3DLossLayer.Builder(Convolution3D.DataFormat.NDHWC)
                                    .lossFunction(LossFunctions.LossFunction.L2)
                                    .activation(Activation.IDENTITY)
                                    .build(),
                            port.name() + "-volume");
            size = end;
        }
        Map<String, Integer> sizes = new LinkedHashMap<>();
        trace.weights().forEach((name, values) -> sizes.put(name, values.length));
        ComputationGraph graph = new ComputationGraph(builder.addLayer(
                        CELL,
                        new CellLayer(trace.lines(), sizes, size),
                        Arrays.stream(inputs).map(name -> name + "-row").toArray(String[]::new))
                .setOutputs(trace.outputs().stream().map(Trace.Port::name).toArray(String[]::new))
                .build());
        graph.init();
        graph.getLayer(CELL)
                .paramTable()
                .forEach((name, values) ->
                        values.assign(Nd4j.create(trace.weights().get(name), values.shape(), 'c')));
        return graph;
    }
}
