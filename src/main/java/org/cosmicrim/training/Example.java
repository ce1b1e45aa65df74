package org.cosmicrim.training;

import java.util.List;
import java.util.function.Supplier;
import org.cosmicrim.BadInputException;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Tracers;
import org.cosmicrim.field.Volume;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.forward.Calibration;
import org.cosmicrim.forward.Lpt;

/** A simulated box: its halos, and the linear field at z = 0 that they grew from. */
public record Example(Catalogue halos, Volume truth) {
    public Example {
        for (int axis = 0; axis < 3; axis++) {
            if (Math.abs(truth.box().length(axis) / halos.extent().side(axis) - 1) > 1e-4) {
                throw new BadInputException("the halos fill a box of " + halos.extent() + " but the true field has "
                        + truth.box() + "; give a pair from one simulation");
            }
        }
    }

    public static Calibration calibrate(Lpt lpt, List<Example> examples, Weighting weighting) {
        Workspace workspace = lpt.fourier().workspace();
        return Calibration.fit(
                lpt,
                examples.stream()
                        .<Supplier<Calibration.Pair>>map(example -> () -> new Calibration.Pair(
                                workspace.column(example.truth.values()),
                                Tracers.of(workspace, example.halos, weighting).overdensity(example.truth.box())))
                        .toList());
    }
}
