package org.cosmicrim.compute.nd4j;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;

/** Groups the particles of a periodic cube: two that are within the linking length belong together. */
final class FriendsOfFriends {
    private final Rows rows;
    private final float side;
    private final float reach;

    /** A forest over the sorted places. Each root is its group's lowest place, whatever order the threads link in. */
    private final AtomicIntegerArray parents;

    private FriendsOfFriends(int count, float[] positions, float side, float reach) {
        this.side = side;
        this.reach = reach;
        rows = new Rows(count, positions, side, reach);
        parents = new AtomicIntegerArray(rows.particle.length);
        for (int i = 0; i < parents.length(); i++) {
            parents.setPlain(i, i);
        }
    }

    /** For each particle, the number of one member of its group, the same for all members. */
    static int[] leaders(int count, float[] positions, float side, float linkingLength) {
        FriendsOfFriends finder = new FriendsOfFriends(count, positions, side, linkingLength);
        IntStream.range(0, finder.rows.across).parallel().forEach(finder::linkSheet);
        int[] particle = finder.rows.particle;
        int[] leaders = new int[particle.length];
        IntStream.range(0, leaders.length).parallel().forEach(i -> leaders[particle[i]] = particle[finder.root(i)]);
        return leaders;
    }

    /** Each row meets itself and four of its eight neighbours; the other four come to it. */
    private void linkSheet(int z) {
        for (int y = 0; y < rows.across; y++) {
            linkRows(y, z, 0, 0);
            linkRows(y, z, 1, 0);
            for (int dy = -1; dy <= 1; dy++) {
                linkRows(y, z, dy, 1);
            }
        }
    }

    private void linkRows(int y, int z, int dy, int dz) {
        int n = rows.across;
        int turnsY = y + dy < 0 ? -1 : y + dy == n ? 1 : 0;
        int turnsZ = z + dz == n ? 1 : 0;
        int own = z * n + y;
        int other = (z + dz - turnsZ * n) * n + y + dy - turnsY * n;
        if (rows.start(own) == rows.start(own + 1) || rows.start(other) == rows.start(other + 1)) {
            return;
        }
        sweep(own, other, dy == 0 && dz == 0, 0, turnsY * side, turnsZ * side);
        if (meetAcrossEdge(own, other)) {
            sweep(own, other, false, side, turnsY * side, turnsZ * side);
        }
        if (meetAcrossEdge(other, own)) {
            sweep(own, other, false, -side, turnsY * side, turnsZ * side);
        }
    }

    private boolean meetAcrossEdge(int ending, int starting) {
        return rows.x[rows.start(starting)] - (rows.x[rows.start(ending + 1) - 1] - side) <= reach;
    }

    /** Slides a window along the other row, which is shifted to its nearest periodic image. */
    private void sweep(int own, int other, boolean itself, float shiftX, float shiftY, float shiftZ) {
        float[] x = rows.x;
        float[] y = rows.y;
        float[] z = rows.z;
        int low = rows.start(other);
        int end = rows.start(other + 1);
        for (int i = rows.start(own); i < rows.start(own + 1); i++) {
            float atX = x[i] - shiftX;
            float atY = y[i] - shiftY;
            float atZ = z[i] - shiftZ;
            while (low < end && (itself ? low <= i : atX - x[low] > reach)) {
                low++;
            }
            int group = parents.getPlain(i);
            for (int j = low; j < end && x[j] - atX <= reach; j++) {
                // In a halo's core most pairs are joined already.
                if (parents.getPlain(j) != group) {
                    float dx = x[j] - atX;
                    float dy = y[j] - atY;
                    float dz = z[j] - atZ;
                    if (dx * dx + dy * dy + dz * dz <= reach * reach) {
                        group = join(i, j);
                    }
                }
            }
        }
    }

    /** Returns the root of the joint group. */
    private int join(int one, int another) {
        while (true) {
            int a = root(one);
            int b = root(another);
            if (a == b || parents.compareAndSet(Math.max(a, b), Math.max(a, b), Math.min(a, b))) {
                return Math.min(a, b);
            }
        }
    }

    /** Also points the place straight at its root. Any ancestor is a valid parent, so a race does no harm. */
    private int root(int place) {
        int root = place;
        for (int above = parents.get(root); above != root; above = parents.get(root)) {
            root = above;
        }
        if (root != place) {
            parents.setPlain(place, root);
        }
        return root;
    }
}
