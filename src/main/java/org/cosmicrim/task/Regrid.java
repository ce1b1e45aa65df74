package org.cosmicrim.task;

import org.cosmicrim.Progress;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Resampling;
import org.cosmicrim.field.Volume;
import org.jspecify.annotations.Nullable;

/** A linear field at z = 0 with {@code grid} cells along x, or as many as it has if that is null. No power is added. */
public record Regrid(Volume field, @Nullable Integer grid) implements Task<Volume> {
    private static final int FLOATS_PER_CELL = 10;

    /** The box that the field will have. */
    public static Box target(Box own, @Nullable Integer grid) {
        return grid == null || grid == own.grid().nx() ? own : own.extent().divided(grid);
    }

    @Override
    public Volume perform(Session session, Progress progress) {
        Box target = target(field.box(), grid);
        return Resampling.resampled(
                session.fourier(target, FLOATS_PER_CELL).workspace(), field.asLinearToday(), target);
    }
}
