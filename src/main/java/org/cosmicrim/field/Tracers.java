package org.cosmicrim.field;

import java.util.List;
import org.cosmicrim.compute.Pointwise;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;

/** Weighted points on an engine: halos, or the cells of a volume standing in for them. */
public record Tracers(Tensor positions, Tensor weights) {
    public static Tracers of(Workspace workspace, Catalogue catalogue, Weighting weighting) {
        return new Tracers(
                workspace.upload(new Shape(3, catalogue.count(), 1), catalogue.positions()),
                workspace.column(catalogue.weights(weighting)));
    }

    /** The count, rounded up by at most a sixteenth, so that catalogues of about one size can share their tensors. */
    public static int roomFor(int count) {
        int step = Math.max(1, Integer.highestOneBit(count) / 16);
        return (count + step - 1) / step * step;
    }

    public static Tracers allocate(Workspace workspace, int room) {
        return new Tracers(workspace.allocate(new Shape(3, room, 1)), workspace.allocate(Shape.column(room)));
    }

    /** Overwrites tracers that have {@link #roomFor} the catalogue. Spare rows repeat the first halos, with no weight. */
    public void load(Catalogue catalogue, Weighting weighting, Symmetry turn) {
        int count = catalogue.count();
        int room = weights.shape().rows();
        float[] moved = turn.move(catalogue, count);
        for (int axis = 0; axis < 3; axis++) {
            positions.write(axis * room, moved, axis * count, count);
            positions.write(axis * room + count, moved, axis * count, room - count);
        }
        weights.write(0, catalogue.unscaledWeights(weighting), 0, count);
        weights.write(count, new float[room - count], 0, room - count);
        Pointwise.assign(List.of(weights), List.of(weights.times(catalogue.weightScale(weighting))));
    }

    /** One tracer at each grid point, with the density there as its weight. */
    public static Tracers ofCells(Tensor lattice, Tensor overdensity) {
        return new Tracers(lattice, overdensity.plus(1).evaluate());
    }

    public Tensor overdensity(Box box) {
        return positions.workspace().scoped(() -> density(box).minus(1).evaluate());
    }

    /** The painted weights, scaled to a mean of 1. */
    public Tensor density(Box box) {
        return box.points(positions).paint(weights.times(box.grid().cells()).over(Sums.all(weights)));
    }
}
