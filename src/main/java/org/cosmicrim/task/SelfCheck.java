package org.cosmicrim.task;

import java.util.Locale;

/**
 * What can be told of a reconstruction without the truth, from the modes below {@code limit} in h/Mpc.
 *
 * @param power the estimate's power over what is expected of its {@code estimator}, with the error {@code powerError}
 * @param residual the power of the data less the re-modelled data, over the data's
 * @param expectedResidual the residual that noise alone gives
 * @param truncated whether the user ended the optimiser before it could converge
 */
public record SelfCheck(
        Estimator estimator,
        double limit,
        double power,
        double powerError,
        double residual,
        double expectedResidual,
        boolean truncated) {
    private static final double MAX_RESIDUAL_RATIO = 4;

    /** How a method's result relates to the true field, for data of signal S and noise N. */
    public enum Estimator {
        /** It has S/(S + N) of the prior's power. */
        POSTERIOR_MEAN(1, 0.2, 0),
        /** The posterior's maximum, which has less power than its mean. */
        RAW_OPTIMUM(0.8, 0.5, 0),
        /** The maximum, scaled to the mean's power. It then overshoots the data, by more the worse the model fits them. */
        CALIBRATED_OPTIMUM(1, 0.7, 0.06),
        /** Standard reconstruction, which keeps the noise and the painting window, and does not fit the forward model. */
        UNFILTERED(0.9, 0.5, 0.35);

        private final double relativePower;

        /** In the logarithm of the power. The expectation comes from linear theory, and is good to about this. */
        private final double powerTolerance;

        /** The residual that is accepted whatever the noise, since the forward model is approximate. */
        private final double modelError;

        Estimator(double relativePower, double powerTolerance, double modelError) {
            this.relativePower = relativePower;
            this.powerTolerance = powerTolerance;
            this.modelError = modelError;
        }

        /** Returns the estimate's expected power over the prior's. {@code signal} includes {@code squaredWindow}. */
        double getExpectedPower(double signal, double noise, double squaredWindow) {
            return relativePower
                    * (this == UNFILTERED ? squaredWindow * (signal + noise) / signal : signal / (signal + noise));
        }
    }

    public boolean hasFailed() {
        return !truncated && !isWithinTolerance();
    }

    private boolean isWithinTolerance() {
        return Math.abs(Math.log(power)) < estimator.powerTolerance + 4 * powerError
                && residual < estimator.modelError + MAX_RESIDUAL_RATIO * expectedResidual;
    }

    SelfCheck withTruncation(boolean isTruncated) {
        return new SelfCheck(estimator, limit, power, powerError, residual, expectedResidual, isTruncated);
    }

    /** The verdict comes last, where {@link org.cosmicrim.field.FieldOrigin} finds it in a history. */
    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "self-check below k = %.2g h/Mpc: the estimate has %.2f +- %.2f of the expected power, and the re-modelled data miss %.1f%% of the data's (noise alone: %.1f%%): %s",
                limit,
                power,
                powerError,
                100 * residual,
                100 * expectedResidual,
                isWithinTolerance() ? "passed" : truncated ? "not converged in the iterations given" : "failed");
    }
}
