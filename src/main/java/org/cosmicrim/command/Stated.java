package org.cosmicrim.command;

import ij.ImagePlus;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Words;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.field.Description;
import org.cosmicrim.io.ImageStacks;
import org.cosmicrim.io.Keywords;
import org.jspecify.annotations.Nullable;

/**
 * What an image's calibration and keywords say, by macro key, to fill a dialog with. What they leave out or get wrong
 * stays blank, and running the command then gives the reason.
 */
public final class Stated {
    private Stated() {}

    public static Map<String, Object> box(ImagePlus image) {
        return attempt(() -> side(ImageStacks.keywords(image), ImageStacks.frameGrid(image)))
                .map(side -> Map.<String, Object>of("box", side))
                .orElse(Map.of());
    }

    static Map<String, Object> halos(ImagePlus image) {
        Map<String, Object> stated = new HashMap<>(box(image));
        Optional<Description> description =
                attempt(() -> ImageStacks.keywords(image).description());
        description.map(Description::redshift).ifPresent(redshift -> stated.put("redshift", redshift));
        description.map(Description::weighting).ifPresent(weighting -> stated.put("weight", Words.of(weighting)));
        description
                .map(Description::parameters)
                .ifPresent(model -> stated.putAll(Map.of("b1", model.b1(), "b2", model.b2(), "noise", model.noise())));
        return stated;
    }

    static @Nullable Double side(Keywords keywords, Grid grid) {
        return attempt(() -> keywords.box(grid, null).length(0)).orElse(null);
    }

    private static <T> Optional<T> attempt(Supplier<@Nullable T> read) {
        try {
            return Optional.ofNullable(read.get());
        } catch (BadInputException unstated) {
            return Optional.empty();
        }
    }
}
