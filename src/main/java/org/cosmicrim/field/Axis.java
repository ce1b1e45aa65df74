package org.cosmicrim.field;

import java.util.List;

/** A direction along the box's edges. */
public enum Axis {
    X,
    Y,
    Z;

    public static Axis of(int index) {
        return List.of(X, Y, Z).get(index);
    }

    public int index() {
        return switch (this) {
            case X -> 0;
            case Y -> 1;
            case Z -> 2;
        };
    }
}
