package org.cosmicrim.task;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Content;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Volume;
import org.cosmicrim.spectra.Comparison;

/** r_c and t_f of an estimate against the truth. Linear fields of different redshifts are both taken to z = 0. */
public record Compare(Volume estimate, Volume truth) implements Task<Comparison> {
    private static final int FLOATS_PER_CELL = 16;

    public Compare {
        requireSameBox(estimate.box(), truth.box());
    }

    public static void requireSameBox(Box estimate, Box truth) {
        if (!estimate.matches(truth)) {
            boolean swapped = !estimate.grid().equals(truth.grid())
                    && sortedSides(estimate).equals(sortedSides(truth));
            throw new BadInputException("the truth has " + truth + " but the estimate " + estimate
                    + (swapped ? ", as if axes were swapped" : "") + "; give two fields on one grid");
        }
    }

    private static List<Integer> sortedSides(Box box) {
        return IntStream.range(0, 3).map(box.grid()::side).sorted().boxed().toList();
    }

    @Override
    public Comparison perform(Session session, Progress progress) {
        Fourier fourier = session.fourier(estimate.box(), FLOATS_PER_CELL);
        boolean toToday = areLinearAtDifferentTimes();
        if (toToday) {
            progress.note("the linear fields are at different redshifts, so both are taken to z = 0");
        }
        Function<Volume, Tensor> upload =
                volume -> fourier.workspace().column((toToday ? volume.asLinearToday() : volume.asContrast()).values());
        Comparison comparison = Comparison.of(fourier, upload.apply(estimate), upload.apply(truth));
        if (!comparison.misalignment().isEmpty()) {
            progress.note("the fields are out of line: " + String.join("; ", comparison.misalignment())
                    + ". Here x is the fastest axis of a FITS or TIFF file, and grid point i lies at i*L/n");
        }
        return comparison;
    }

    /** A truth that does not say what it holds is taken to be linear, as everywhere else. */
    private boolean areLinearAtDifferentTimes() {
        Description stated = truth.description();
        return estimate.description().content() == Content.LINEAR
                && (stated.content() == null || stated.content() == Content.LINEAR)
                && estimate.description().redshiftOrZero() != stated.redshiftOrZero();
    }
}
