package org.cosmicrim.export;

import java.util.List;
import java.util.Map;
import org.cosmicrim.compute.Grid;

/**
 * A cell as a list of array operations, one a line. A line has an operation, the numbers of the lines that it reads, and
 * then its sizes. The last line joins the outputs.
 */
public record Trace(List<String> lines, List<Port> inputs, List<Port> outputs, Map<String, float[]> weights) {
    /** An input or output: a volume with some channels. */
    public record Port(String name, Grid grid, int channels) {
        public int size() {
            return grid.cells() * channels;
        }
    }
}
