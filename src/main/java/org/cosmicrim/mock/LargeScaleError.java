package org.cosmicrim.mock;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.cosmicrim.Numbers;
import org.cosmicrim.field.FieldOrigin;
import org.cosmicrim.spectra.Comparison;

/**
 * An estimate's error below {@link #MAX_WAVENUMBER}, as white noise N in (Mpc/h)³ with r_c² = P/(P + N). There the error
 * is smaller than the sample variance of the estimate's power, so {@link KeptPower} cannot measure it.
 */
public record LargeScaleError(double noise) {
    /** In h/Mpc. */
    public static final double MAX_WAVENUMBER = 0.15;

    private static final Pattern IN_HISTORY =
            Pattern.compile("amplitude calibrated on a mock with a large-scale error of (\\d[\\d.]*(?:E[-+]\\d+)?) ");

    /** From the comparison of an estimate with its truth. The first shell counts, whatever its wavenumber. */
    public static LargeScaleError measure(List<Comparison.Row> shells) {
        double weightedSum = 0;
        double modeCount = 0;
        for (Comparison.Row shell : shells) {
            if (shell.modes() > 0 && (shell.k() < MAX_WAVENUMBER || modeCount == 0)) {
                double squaredCorrelation = Math.max(shell.correlation() * shell.correlation(), 0.01);
                weightedSum += shell.modes() * shell.truthPower() * Math.max(0, 1 / squaredCorrelation - 1);
                modeCount += (double) shell.modes();
            }
        }
        return new LargeScaleError(weightedSum / modeCount);
    }

    /** Returns the error that the last reconstruction in {@code history} recorded by {@link #toString}. */
    public static Optional<LargeScaleError> findInHistory(List<String> history) {
        return FieldOrigin.findInLastReconstruction(history, IN_HISTORY)
                .map(text -> new LargeScaleError(Double.parseDouble(text)));
    }

    /** Returns r_c² for a mode whose linear power is {@code power}. */
    public double getShare(double power) {
        return power / (power + noise);
    }

    @Override
    public String toString() {
        return "amplitude calibrated on a mock with a large-scale error of " + Numbers.brief(noise) + " (Mpc/h)^3";
    }
}
