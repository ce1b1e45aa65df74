package org.cosmicrim.cosmology;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.hipparchus.analysis.integration.gauss.GaussIntegrator;
import org.hipparchus.analysis.integration.gauss.LegendreRuleFactory;
import org.jspecify.annotations.Nullable;

/** The linear matter power at z = 0 in (Mpc/h)³, interpolated linearly in log k and log P. */
public final class LinearPower {
    /** Beyond this, radiation and baryons make growth differ from ours. */
    private static final double MOST_REDSHIFT = 10;

    private final double[] logK;
    private final double[] logPower;
    /** The redshift of the table that this came from, and the growth factor that it was divided by. */
    private final double sourceRedshift;

    private final double growth;

    /** Takes wavenumbers in h/Mpc, rising, and the power at each. */
    public LinearPower(double[] k, double[] power) {
        if (k.length < 2) {
            throw new BadInputException("the power table has under two rows; give columns k and P(k)");
        }
        for (int i = 0; i < k.length; i++) {
            if (!(k[i] > 0 && power[i] > 0 && Double.isFinite(k[i] + power[i]))) {
                throw new BadInputException("the power table has P = " + Numbers.brief(power[i]) + " at k = "
                        + Numbers.brief(k[i]) + "; give positive k and P, not their logarithms");
            }
            if (i > 0 && k[i] <= k[i - 1]) {
                throw new BadInputException(
                        "the power table repeats k = " + Numbers.brief(k[i]) + "; give one spectrum, at z = 0");
            }
        }
        logK = Arrays.stream(k).map(Math::log).toArray();
        logPower = Arrays.stream(power).map(Math::log).toArray();
        sourceRedshift = 0;
        growth = 1;
    }

    private LinearPower(LinearPower table, double redshift, Cosmology cosmology) {
        sourceRedshift = redshift;
        growth = Growth.at(cosmology, redshift).d1();
        double change = 2 * Math.log(table.growth / growth);
        logK = table.logK;
        logPower = Arrays.stream(table.logPower).map(value -> value + change).toArray();
    }

    /** Takes the table to be for a redshift, and scales it to z = 0 by the default cosmology's growth. */
    public LinearPower scaledFrom(double redshift) {
        if (redshift > MOST_REDSHIFT) {
            throw new BadInputException("the power table is for z = " + Numbers.brief(redshift)
                    + ", too early to scale; give the linear power at z = 0");
        }
        return redshift == 0 ? this : new LinearPower(this, redshift, Cosmology.DEFAULT);
    }

    /** Scales a table from another redshift anew, by this cosmology's growth. */
    public LinearPower grownIn(Cosmology cosmology) {
        return sourceRedshift == 0 ? this : new LinearPower(this, sourceRedshift, cosmology);
    }

    public double sourceRedshift() {
        return sourceRedshift;
    }

    /** The Eisenstein-Hu spectrum with baryon oscillations, normalised to σ8. */
    public static LinearPower of(Cosmology cosmology) {
        EisensteinHu transfer = new EisensteinHu(cosmology);
        double[] k = IntStream.rangeClosed(-1000, 600)
                .mapToDouble(i -> Math.pow(10, i / 200.0))
                .toArray();
        double[] shape = Arrays.stream(k)
                .map(v -> Math.pow(v, cosmology.spectralIndex()) * Math.pow(transfer.at(v), 2))
                .toArray();
        double scale = Math.pow(cosmology.sigma8() / new LinearPower(k, shape).sigma8(), 2);
        return new LinearPower(k, Arrays.stream(shape).map(p -> p * scale).toArray());
    }

    public double at(double k) {
        double x = Math.log(k);
        int last = logK.length - 1;
        if (x < logK[0] - 1e-9 || x > logK[last] + 1e-9) {
            throw new BadInputException("the power table covers k = " + Numbers.brief(Math.exp(logK[0])) + " to "
                    + Numbers.brief(Math.exp(logK[last])) + " h/Mpc but k = " + Numbers.brief(k)
                    + " is needed; give a wider table");
        }
        return Math.exp(Curve.interpolate(logK, logPower, x));
    }

    /** The r.m.s. overdensity in spheres of 8 Mpc/h, from the range that the table covers. */
    public double sigma8() {
        GaussIntegrator rule = new GaussIntegrator(new LegendreRuleFactory().getRule(4));
        int pieces = 400;
        double half = (logK[logK.length - 1] - logK[0]) / pieces / 2;
        double variance = 0;
        for (int i = 0; i < pieces; i++) {
            double centre = logK[0] + (2 * i + 1) * half;
            variance += half * rule.integrate(t -> variancePerLogK(Math.exp(centre + t * half)));
        }
        return Math.sqrt(variance);
    }

    private double variancePerLogK(double k) {
        double x = 8 * k;
        double topHat = 3 * (Math.sin(x) - x * Math.cos(x)) / (x * x * x);
        return k * k * k * at(k) * topHat * topHat / (2 * Math.PI * Math.PI);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LinearPower that
                && Arrays.equals(logK, that.logK)
                && Arrays.equals(logPower, that.logPower);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(logPower);
    }
}
