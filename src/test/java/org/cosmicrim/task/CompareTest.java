package org.cosmicrim.task;

import static org.cosmicrim.task.Tasks.HALOS;
import static org.cosmicrim.task.Tasks.TRUTH;
import static org.cosmicrim.task.Tasks.halos;
import static org.cosmicrim.task.Tasks.run;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.function.UnaryOperator;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.numeric.real.FloatType;
import net.imglib2.view.Views;
import org.cosmicrim.Fixtures;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Content;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Volume;
import org.junit.jupiter.api.Test;

/** What a comparison notices besides the scores. The painted halos serve as a poor estimate. */
class CompareTest {
    private static final Volume PAINTED = run(new Paint(halos(HALOS)));

    private static String faults(Volume estimate) {
        return String.join("; ", run(new Compare(estimate, TRUTH)).misalignment());
    }

    private static Volume turned(Volume volume, UnaryOperator<RandomAccessibleInterval<FloatType>> view) {
        return Volume.copyOf(view.apply(volume.image()), volume.box(), volume.description());
    }

    private static Volume paintedAfter(double... shift) {
        float[] at = HALOS.positions();
        float[] moved = Fixtures.tabulate(at.length, i -> at[i] + 6.25 * shift[i / HALOS.count()]);
        return run(new Paint(halos(new Catalogue(moved, null, HALOS.masses(), HALOS.extent(), HALOS.description()))));
    }

    @Test
    void swapsFlipsAndOffsetsAreNamed() {
        assertEquals("axes x and z are swapped", faults(turned(PAINTED, image -> Views.permute(image, 0, 2))));
        assertEquals("the estimate is flipped along y", faults(turned(PAINTED, image -> Views.invertAxis(image, 1))));
        assertEquals(
                "the axes are swapped round: the estimate's x, y and z are the truth's y, z and x; the estimate is flipped along x",
                faults(turned(PAINTED, image -> Views.invertAxis(Views.permute(Views.permute(image, 0, 1), 1, 2), 0))));
        assertTrue(faults(paintedAfter(-0.5, -0.5, -0.5)).contains("half-cell offset along x, y and z (-0."));
        assertEquals(
                "the estimate has an offset along y (+2.0 cells)",
                faults(turned(
                        TRUTH, image -> Views.interval(Views.translate(Views.extendPeriodic(image), 0, 2, 0), image))));
    }

    @Test
    void poorAndUnrelatedEstimatesRaiseNoAlarm() {
        assertEquals("", faults(PAINTED));
        assertEquals("", faults(TRUTH.rescaled(-1, 0)));
        assertEquals(
                "", faults(run(new Paint(halos(HALOS.inRedshiftSpace(Axis.Z).heaviest(2e-5))))));
        for (int seed = 0; seed < 6; seed++) {
            float[] noise = Fixtures.gaussian(TRUTH.values().length, seed);
            double share = seed * 0.02;
            float[] values = Fixtures.tabulate(noise.length, i -> noise[i] + share * TRUTH.values()[i]);
            assertEquals("", faults(new Volume(values, TRUTH.box(), Description.UNKNOWN)));
        }
    }

    @Test
    void aLinearFieldAtAnotherRedshiftIsRescaled() {
        Volume early = TRUTH.rescaled(0.41886, 0).described(Description.UNKNOWN.atRedshift(2.0)); // D1 from pmwd
        Volume estimate = TRUTH.described(Description.UNKNOWN.derived(Content.LINEAR, 0));
        assertEquals(1, run(new Compare(estimate, early)).summary().get(1).transfer(), 1e-3);
    }
}
