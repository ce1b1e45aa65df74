package org.cosmicrim.task;

import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.FieldOrigin;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.GaussianField;
import org.cosmicrim.field.Mode;
import org.cosmicrim.field.Resampling;
import org.cosmicrim.field.Volume;
import org.cosmicrim.mock.KeptPower;
import org.cosmicrim.mock.LargeScaleError;
import org.jspecify.annotations.Nullable;

/**
 * A linear field with the prior's full power: a calibrated estimate, plus seeded Gaussian modes for what it lacks. The
 * result has {@code grid} cells along x, or the estimate's if that is null; a seed gives the same large scales on every
 * grid. {@code lineOfSight} is the axis of redshift space; if it is null, the estimate's history gives it.
 */
public record Restore(
        Volume estimate,
        @Nullable Integer grid,
        @Nullable LinearPower power,
        @Nullable Axis lineOfSight,
        long seed) implements Task<Volume> {
    private static final int FLOATS_PER_CELL = 14;

    /** So that the new modes are not the true field's own, where one seed made both. */
    private static final long OWN_STREAM = 0x5DEECE66D5L;

    @Override
    public Volume perform(Session session, Progress progress) {
        Volume linear = estimate.asLinearToday();
        List<String> history = linear.description().history();
        FieldOrigin origin = FieldOrigin.of(history);
        requireKnownError(origin);
        Axis axis = lineOfSight != null
                ? lineOfSight
                : FieldOrigin.findLineOfSight(history).orElse(null);
        Box own = linear.box();
        Box target = Regrid.target(own, grid);
        session.fourier(target, FLOATS_PER_CELL); // refuses a grid that is too large before any work
        LinearPower prior = session.linearPower(power, estimate.description());
        Random random = new Random(seed ^ OWN_STREAM);

        Fourier fourier = session.fourier(own, FLOATS_PER_CELL);
        Volume restored = linear;
        // A realisation lacks no mode on its own grid, however its power scatters about the prior.
        if (origin != FieldOrigin.GENERATED && origin != FieldOrigin.RESTORED) {
            KeptPower kept = fourier.workspace()
                    .tidily(() -> new KeptPower(fourier, fourier.workspace().column(linear.values()), prior, axis));
            if (kept.exceedsPrior()) {
                throw new BadInputException(
                        "the field has more power than the prior, so it is not a calibrated estimate in this cosmology;"
                                + " give the linear power that it was made with (--power), or add --no-restore to use it as it is");
            }
            LargeScaleError error = LargeScaleError.findInHistory(history).orElse(null);
            restored = plusModes(
                    fourier,
                    linear,
                    mode -> {
                        double priorPower = prior.at(mode.k());
                        double share = error != null && mode.k() < LargeScaleError.MAX_WAVENUMBER
                                ? error.getShare(priorPower)
                                : kept.share(mode);
                        return (1 - share) * priorPower;
                    },
                    random);
        }
        restored = Resampling.resampled(fourier.workspace(), restored, target);
        if (target.cellSize() < own.cellSize()) {
            double limit = own.nyquist() * (1 - 1e-6);
            ToDoubleFunction<Mode> beyond =
                    mode -> Math.max(mode.k(0), Math.max(Math.abs(mode.k(1)), Math.abs(mode.k(2)))) < limit
                            ? 0
                            : prior.at(mode.k());
            restored = plusModes(session.fourier(target, FLOATS_PER_CELL), restored, beyond, random);
        }
        return restored.described(linear.description()
                .after("missing power restored from the " + (power == null ? "Eisenstein-Hu" : "tabulated")
                        + " prior, seed " + seed));
    }

    /** The missing power equals an estimate's error only if t_f = r_c. */
    private static void requireKnownError(FieldOrigin origin) {
        String cause =
                switch (origin) {
                    case STANDARD -> "standard reconstruction keeps the data's noise";
                    case RAW_OPTIMUM -> "this optimiser's amplitude was not calibrated";
                    case FAILED -> "this reconstruction failed its self-check";
                    case GENERATED, RESTORED, CALIBRATED, UNKNOWN -> null;
                };
        if (cause != null) {
            throw new BadInputException(
                    cause + ", so its power does not tell its error; reconstruct with the default settings,"
                            + " or add --no-restore to use the field as it is");
        }
    }

    private static Volume plusModes(Fourier fourier, Volume field, ToDoubleFunction<Mode> power, Random random) {
        Workspace workspace = fourier.workspace();
        float[] values = workspace.tidily(() -> GaussianField.drawByMode(fourier, power, random)
                .plus(workspace.column(field.values()))
                .evaluate()
                .toArray());
        return new Volume(values, field.box(), field.description());
    }
}
