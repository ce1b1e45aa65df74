package org.cosmicrim.compute.cuda;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Groups;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;

/** Launches the kernels of groups.cu. Groups come in no particular order. Most tensors made here hold ints. */
final class CudaGroups {
    /** Cells along a side. Their starts must fit one tensor. */
    private static final int MOST_CELLS = 1280;

    private static final int SUMS = 10;

    /** Counts that a warp accumulates. */
    private static final int RUN = 512;

    /** So that a block of threads meets few cells, and those round it are still in the cache. */
    private static final Grid BRICK = new Grid(16, 4, 16);

    private final Device device;
    private final Kernels.Unit unit;

    CudaGroups(Device device, Kernels kernels) {
        this.device = device;
        unit = kernels.load(Nvrtc.resource("groups.cu"));
    }

    /** A cube cut into n³ cells, which are numbered brick by brick. */
    private record Cells(int n, Grid brick, float side) {
        int count() {
            return IntStream.range(0, 3)
                    .map(axis -> Kernels.pieces(n, brick.side(axis)))
                    .reduce(brick.cells(), Math::multiplyExact);
        }
    }

    /** Where each cell's points start in the sorted order, and each point's rank among them. */
    private record Census(Tensor starts, Tensor ranks) {}

    private static int cellsASide(double wanted) {
        return (int) Math.max(1, Math.min(wanted, MOST_CELLS));
    }

    private void eachPoint(String kernel, Cells cells, Tensor positions, Tensor... tensors) {
        Grid brick = cells.brick();
        List<Object> arguments = new ArrayList<>(List.of(
                cells.n(), brick.nx(), brick.ny(), brick.nz(), cells.side(), cells.n() / cells.side(), positions));
        arguments.addAll(List.of(tensors));
        unit.each(kernel, positions.shape().rows(), arguments.toArray());
    }

    private Census census(Tensor positions, Cells cells) {
        Tensor starts = wholeRuns(positions.workspace(), cells.count() + 1);
        Tensor ranks =
                positions.workspace().allocate(Shape.column(positions.shape().rows()));
        eachPoint("rankInCell", cells, positions, starts, ranks);
        accumulate(starts);
        return new Census(starts, ranks);
    }

    /** Replaces each count by the sum of those before it. */
    private void accumulate(Tensor counts) {
        int runs = counts.shape().size() / RUN;
        Tensor before = wholeRuns(counts.workspace(), runs);
        if (runs > 1) {
            unit.each("sumRuns", 32 * runs, RUN, counts, before);
            accumulate(before);
        }
        unit.each("accumulateRuns", 32 * runs, RUN, before, counts);
    }

    private Tensor wholeRuns(Workspace workspace, int atLeast) {
        return zeros(workspace, RUN * Kernels.pieces(atLeast, RUN));
    }

    List<Tensor> sorted(float side, Tensor positions, Tensor rates) {
        Workspace workspace = positions.workspace();
        Cells cells = new Cells(cellsASide(Math.cbrt(positions.shape().rows()) + 0.5), BRICK, side);
        Census census = census(positions, cells);
        Tensor newPositions = workspace.allocate(positions.shape());
        Tensor newRates = workspace.allocate(rates.shape());
        eachPoint("moveByCell", cells, positions, census.starts(), census.ranks(), rates, newPositions, newRates);
        return List.of(newPositions, newRates);
    }

    Groups of(Groups.Linking linking, Tensor positions, Tensor rates) {
        Workspace workspace = positions.workspace();
        int count = positions.shape().rows();
        float side = linking.side();
        int n = cellsASide(Math.min(side / (1.01 * linking.reach()), 2 * Math.cbrt(count)));
        Cells cells = new Cells(n, new Grid(n, 1, 1), side);
        Census census = census(positions, cells);
        Tensor parents = workspace.allocate(Shape.column(count));
        Tensor sorted = workspace.allocate(new Shape(1, count, 4));
        eachPoint("sortByCell", cells, positions, census.starts(), census.ranks(), sorted, parents);
        unit.each("link", count, n, side, n / side, linking.reach(), census.starts(), sorted, parents);

        Tensor roots = census.ranks();
        Tensor members = zeros(workspace, count);
        Tensor numbered = zeros(workspace, 1);
        unit.each("countMembers", count, parents, roots, members);
        unit.each("numberGroups", count, linking.fewest(), members, numbered);
        int groups = Float.floatToRawIntBits(numbered.toArray()[0]);
        // Room is rounded up, so that the pool does not gain a new size with every box.
        int room = 2 * Integer.highestOneBit(groups + 1);
        Tensor sums = zeros(workspace, SUMS * room);
        unit.each("sumGroups", count, side, room, sorted, roots, members, rates, sums);
        return means(sums.toArray(), room, groups);
    }

    private static Groups means(float[] sums, int room, int count) {
        int[] sizes = IntStream.range(0, count).map(group -> (int) sums[group]).toArray();
        float[] centres = new float[3 * count];
        float[] rates = new float[3 * count];
        for (int axis = 0; axis < 3; axis++) {
            for (int group = 0; group < count; group++) {
                int at = axis * room + group;
                centres[axis * count + group] = sums[room + at] + sums[4 * room + at] / sizes[group];
                rates[axis * count + group] = sums[7 * room + at] / sizes[group];
            }
        }
        return new Groups(sizes, centres, rates);
    }

    private Tensor zeros(Workspace workspace, int count) {
        Tensor tensor = workspace.allocate(Shape.column(count));
        device.zero(tensor);
        return tensor;
    }
}
