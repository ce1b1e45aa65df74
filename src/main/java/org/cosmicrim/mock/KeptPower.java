package org.cosmicrim.mock;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Mode;
import org.cosmicrim.spectra.Bands;
import org.cosmicrim.spectra.Shell;
import org.jspecify.annotations.Nullable;

/**
 * The share of the prior's power that an estimate holds, mode by mode. For a calibrated estimate, which has t_f = r_c,
 * this is r_c², so it needs no truth. The share is fitted as a function that never rises with k: one shell's own power
 * has too much sample variance to go by.
 */
public final class KeptPower {
    /** Bins of |μ| for an estimate made in redshift space, which is worse along the line of sight. */
    private static final int WEDGES = 3;

    private final Box box;
    private final @Nullable Axis lineOfSight;
    private final int shells;
    private final double[] shares;
    private boolean excess;

    /** Neighbouring shells that share one value: the sum of their modes' power over the prior's, and their count. */
    private record Run(int firstBand, double sum, long modes) {
        double share() {
            return sum / modes;
        }
    }

    public KeptPower(Fourier fourier, Tensor estimate, LinearPower prior, @Nullable Axis lineOfSight) {
        box = fourier.box();
        this.lineOfSight = lineOfSight;
        shells = (int) (Math.sqrt(3) * box.nyquist() / box.fundamental()) + 2;
        shares = new double[lineOfSight == null ? shells : WEDGES * shells];
        Tensor whitened = fourier.filter(mode -> mode.isInside() ? 1 / Math.sqrt(prior.at(mode.k())) : 0)
                .toSpectrum(estimate);
        List<Shell> measured =
                new Bands(fourier, shares.length, mode -> mode.isInside() ? band(mode) : -1).power(whitened);
        for (int first = 0; first < shares.length; first += shells) {
            int end = first + shells;
            for (Run run : falling(measured, first, end)) {
                Arrays.fill(shares, run.firstBand, end, Math.min(1, run.share()));
                excess |= run.share() > 1.1 + 5 * Math.sqrt(2.0 / run.modes);
            }
        }
    }

    /** Isotonic regression, by pooling each run that rises with the one before it. */
    private static Deque<Run> falling(List<Shell> measured, int first, int end) {
        Deque<Run> runs = new ArrayDeque<>();
        for (int band = first; band < end; band++) {
            Shell shell = measured.get(band);
            if (shell.modes() > 0) {
                Run run = new Run(band, shell.power() * shell.modes(), shell.modes());
                while (!runs.isEmpty() && runs.getLast().share() < run.share()) {
                    Run before = runs.removeLast();
                    run = new Run(before.firstBand, before.sum + run.sum, before.modes + run.modes);
                }
                runs.addLast(run);
            }
        }
        return runs;
    }

    private int band(Mode mode) {
        int wedge = lineOfSight == null
                ? 0
                : Math.min(WEDGES - 1, (int) (WEDGES * Math.abs(mode.k(lineOfSight.index())) / mode.k()));
        return wedge * shells + (int) Math.round(mode.k() / box.fundamental());
    }

    /** From 0 to 1, for a mode of the estimate's box that is inside Nyquist. */
    public double share(Mode mode) {
        return shares[band(mode)];
    }

    /** The same at any wavenumber {@code k} in h/Mpc, for an estimate without a line of sight. */
    public double getIsotropicShare(double k) {
        return shares[(int) Math.max(1, Math.min(shells - 1, Math.round(k / box.fundamental())))];
    }

    /** Whether the estimate has more power than the prior, beyond sample variance, and so is not calibrated. */
    public boolean exceedsPrior() {
        return excess;
    }
}
