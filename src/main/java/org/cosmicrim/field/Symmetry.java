package org.cosmicrim.field;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Grid;

/**
 * A rigid motion of a periodic box: new axis a is old axis {@code axes[a]}, mirrored if {@code mirrored[a]}, and then
 * shifted by {@code shift[a]} Mpc/h.
 */
public record Symmetry(List<Integer> axes, List<Boolean> mirrored, List<Float> shift) {
    public static final Symmetry IDENTITY =
            new Symmetry(List.of(0, 1, 2), List.of(false, false, false), List.of(0f, 0f, 0f));

    /** Any shift, and one of the turns that keep the box's shape. A cube has 48. */
    public static Symmetry random(Box box, Random random) {
        List<Integer> axes = new ArrayList<>(IDENTITY.axes);
        do {
            Collections.shuffle(axes, random);
        } while (IntStream.range(0, 3)
                .anyMatch(a -> box.grid().side(axes.get(a)) != box.grid().side(a)));
        return new Symmetry(
                axes,
                IntStream.range(0, 3).mapToObj(a -> random.nextBoolean()).toList(),
                IntStream.range(0, 3)
                        .mapToObj(a -> (float) (random.nextDouble() * box.length(a)))
                        .toList());
    }

    /** The turn that makes the axis z. */
    public static Symmetry bringingToZ(Axis axis) {
        int last = axis.index();
        return new Symmetry(List.of((last + 1) % 3, (last + 2) % 3, last), IDENTITY.mirrored, IDENTITY.shift);
    }

    public Symmetry mirroring(boolean x, boolean y, boolean z) {
        return new Symmetry(axes, List.of(x, y, z), shift);
    }

    /** Undoes the turn and the mirroring. */
    public Symmetry turnedBack() {
        List<Integer> back = IDENTITY.axes.stream().map(axes::indexOf).toList();
        return new Symmetry(back, back.stream().map(mirrored::get).toList(), IDENTITY.shift);
    }

    public Box turn(Box box) {
        Grid grid = box.grid();
        return new Box(
                new Grid(grid.side(axes.get(0)), grid.side(axes.get(1)), grid.side(axes.get(2))), box.cellSize());
    }

    /** The moved positions, repeated until there are {@code capacity} of them. */
    public float[] move(Catalogue halos, int capacity) {
        int count = halos.count();
        float[] from = halos.positions();
        if (equals(IDENTITY) && capacity == count) {
            return from;
        }
        float[] moved = new float[3 * capacity];
        for (int a = 0; a < 3; a++) {
            for (int done = 0; done < capacity; done += count) {
                System.arraycopy(
                        from, axes.get(a) * count, moved, a * capacity + done, Math.min(count, capacity - done));
            }
            float sign = mirrored.get(a) ? -1 : 1;
            float offset = shift.get(a);
            if (sign < 0 || offset != 0) {
                for (int i = a * capacity; i < (a + 1) * capacity; i++) {
                    moved[i] = sign * moved[i] + offset;
                }
            }
        }
        return moved;
    }

    /** A field turned and mirrored. A shift by part of a cell needs its spectrum, so that is left to the caller. */
    public float[] turn(float[] field, Grid grid) {
        if (equals(IDENTITY)) {
            return field;
        }
        int[] strides = {1, grid.nx(), grid.nx() * grid.ny()};
        int[][] offsets = new int[3][];
        for (int a = 0; a < 3; a++) {
            int side = grid.side(axes.get(a));
            int stride = strides[axes.get(a)];
            boolean mirror = mirrored.get(a);
            offsets[a] = IntStream.range(0, side)
                    .map(i -> (mirror ? (side - i) % side : i) * stride)
                    .toArray();
        }
        float[] turned = new float[field.length];
        int at = 0;
        for (int z : offsets[2]) {
            for (int y : offsets[1]) {
                for (int x : offsets[0]) {
                    turned[at++] = field[z + y + x];
                }
            }
        }
        return turned;
    }
}
