package org.cosmicrim.task;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.cosmicrim.Fixtures;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.EngineChoice;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.GaussianField;
import org.cosmicrim.field.Mode;
import org.cosmicrim.field.Volume;
import org.cosmicrim.spectra.Bands;
import org.cosmicrim.spectra.Comparison;
import org.cosmicrim.spectra.Shell;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RestoreTest {
    private static final Box BOX = Box.cube(32, 200);
    private static final LinearPower PRIOR = LinearPower.of(Cosmology.DEFAULT);

    private final Session session = new Session(EngineChoice.ND4J);
    private final Fourier fourier = new Fourier(session.workspace(), BOX);

    @AfterEach
    void close() {
        session.close();
    }

    private <T> T run(Task<T> task) {
        return session.run(task, Progress.SILENT);
    }

    /** An estimate that holds a known share of the prior, drawn with the seed that it will be restored with. */
    private Volume holding(ToDoubleFunction<Mode> share) {
        Tensor field = GaussianField.drawByMode(fourier, m -> share.applyAsDouble(m) * PRIOR.at(m.k()), new Random(1));
        return new Volume(field.toArray(), BOX, Description.UNKNOWN);
    }

    /** Each band's power over the prior's must be 1 within four standard deviations. */
    private void assertPrior(Volume field, int bands, ToDoubleFunction<Mode> bandOf) {
        Fourier own = new Fourier(session.workspace(), field.box());
        Tensor whitened = own.filter(mode -> mode.isInside() ? 1 / Math.sqrt(PRIOR.at(mode.k())) : 0)
                .toSpectrum(session.workspace().column(field.values()));
        for (Shell band :
                new Bands(own, bands, mode -> mode.isInside() ? bandOf.applyAsDouble(mode) : -1).power(whitened)) {
            assertEquals(1, band.power(), 4 * Math.sqrt(2.0 / band.modes()), "k = " + band.k());
        }
    }

    @Test
    void theResultHasThePriorsPowerAndKeepsWhatWasKnown() {
        Volume estimate = holding(mode -> Math.exp(-Math.pow(mode.k() / 0.4, 4)));
        Volume fine = run(new Restore(estimate, 48, null, null, 1));
        assertPrior(fine, 12, mode -> mode.k() / 0.1);

        Volume coarse = run(new Restore(estimate, null, null, null, 1));
        Fixtures.assertClose(coarse.values(), run(new Regrid(fine, 32)).values(), 1e-5);
        for (Comparison.Row row : run(new Compare(estimate, coarse)).summary()) {
            assertEquals(Math.exp(-Math.pow(row.k() / 0.4, 4) / 2), row.correlation(), 0.04, "k = " + row.k());
        }
        Volume other = run(new Restore(estimate, null, null, null, 2));
        assertTrue(run(new Compare(other, coarse)).shells().get(14).correlation() < 0.3);
    }

    @Test
    void inRedshiftSpaceMoreIsRestoredAlongTheLineOfSight() {
        Volume estimate = holding(mode -> Math.exp(-Math.pow(mode.k(1) / 0.3, 2)));
        assertPrior(
                run(new Restore(estimate, null, null, Axis.Y, 1)), 3, mode -> 2.999 * Math.abs(mode.k(1)) / mode.k());
    }

    @Test
    void refusesAFieldWithMorePowerThanThePrior() {
        assertPrior(run(new Restore(holding(mode -> 1), null, null, null, 1)), 4, mode -> mode.k() / 0.15);
        Fixtures.assertRefused(
                "more power than the prior", () -> run(new Restore(holding(mode -> 1.5), null, null, null, 1)));
    }

    @Test
    void takesTheLineOfSightFromTheHistory() {
        Volume estimate = holding(mode -> Math.exp(-Math.pow(mode.k(1) / 0.3, 2)));
        Volume recorded = estimate.described(
                Description.UNKNOWN.after("RIM (width 8) from a catalogue at z = 0 in redshift space along y"));
        assertArrayEquals(
                run(new Restore(estimate, null, null, Axis.Y, 1)).values(),
                run(new Restore(recorded, null, null, null, 1)).values());
    }

    @Test
    void addsNothingToARealisationOnItsOwnGrid() {
        Volume realisation = run(new Generate(BOX, null, 3));
        Fixtures.assertClose(
                realisation.values(),
                run(new Restore(realisation, null, null, null, 1)).values(),
                1e-6);
    }
}
