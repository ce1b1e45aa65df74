package org.cosmicrim.field;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.cosmicrim.BadInputException;
import org.jspecify.annotations.Nullable;

/** The box size that a user specifies, in Mpc/h: no side, the side along x, or the sides along x, y and z. */
public record BoxSize(List<Double> sides) {
    public static final BoxSize UNSPECIFIED = new BoxSize(List.of());

    private static final Pattern SEPARATOR = Pattern.compile("\\s*[,x\u00d7]\\s*|\\s+");

    public BoxSize {
        sides = List.copyOf(sides);
        if (sides.size() == 2 || sides.size() > 3) {
            throw new BadInputException("the box size has " + sides.size()
                    + " sides; give one, or three such as 400,400,800, with a point for decimals");
        }
    }

    public static BoxSize of(@Nullable Double sideX) {
        return sideX == null ? UNSPECIFIED : new BoxSize(List.of(sideX));
    }

    /** A null {@code sideY} or {@code sideZ} equals {@code sideX}. */
    public static BoxSize of(@Nullable Double sideX, @Nullable Double sideY, @Nullable Double sideZ) {
        if (sideY == null && sideZ == null) {
            return of(sideX);
        }
        if (sideX == null) {
            throw new BadInputException("the box has a side along y or z but none along x; give that too (--box)");
        }
        return new BoxSize(List.of(sideX, sideY == null ? sideX : sideY, sideZ == null ? sideX : sideZ));
    }

    /** Parses {@code 400}, {@code 400,400,800} or {@code 400x400x800}. */
    public static BoxSize parse(String text) {
        try {
            return new BoxSize(
                    SEPARATOR.splitAsStream(text.strip()).map(Double::valueOf).toList());
        } catch (NumberFormatException e) {
            throw new BadInputException(
                    "the box size is '" + text
                            + "'; give its side in Mpc/h, or three sides such as 400,400,800 (--box)",
                    e);
        }
    }

    public @Nullable Double getSideX() {
        return sides.isEmpty() ? null : sides.get(0);
    }

    /** Returns the extent, which is a cube if one side is specified. */
    public Optional<Extent> toExtent() {
        return sides.size() == 3
                ? Optional.of(new Extent(sides.get(0), sides.get(1), sides.get(2)))
                : sides.stream().findFirst().map(Extent::cube);
    }

    /** Throws if three sides are specified and cubic cells cannot give them on the grid of {@code box}. */
    public void requireMatch(Box box) {
        for (int axis = 1; axis < sides.size(); axis++) {
            if (Math.abs(box.length(axis) / sides.get(axis) - 1) > 1e-4) {
                throw new BadInputException("a grid of " + box.grid() + " cubic cells cannot span a box of "
                        + toExtent().orElseThrow() + "; check the order of the sides (--box)");
            }
        }
    }
}
