package org.cosmicrim.cosmology;

import static java.lang.Math.exp;
import static java.lang.Math.log;
import static java.lang.Math.pow;
import static java.lang.Math.sqrt;

/** The transfer function of Eisenstein and Hu (1998, ApJ 496, 605), with their equation numbers. Lengths in Mpc. */
final class EisensteinHu {
    private static final double THETA = 2.7255 / 2.7;

    private final double hubble;
    private final double baryonShare;
    private final double kEquality;
    private final double soundHorizon;
    private final double kSilk;
    private final double alphaCold;
    private final double betaCold;
    private final double alphaBaryon;
    private final double betaBaryon;
    private final double betaNode;

    EisensteinHu(Cosmology cosmology) {
        hubble = cosmology.hubble();
        double matter = cosmology.omegaMatter() * hubble * hubble;
        double baryon = cosmology.omegaBaryon() * hubble * hubble;
        baryonShare = baryon / matter;

        double zEquality = 2.5e4 * matter / pow(THETA, 4); // 2
        kEquality = 7.46e-2 * matter / (THETA * THETA); // 3
        double zDrag = 1291
                * pow(matter, 0.251)
                / (1 + 0.659 * pow(matter, 0.828)) // 4
                * (1
                        + 0.313
                                * pow(matter, -0.419)
                                * (1 + 0.607 * pow(matter, 0.674))
                                * pow(baryon, 0.238 * pow(matter, 0.223)));
        double rDrag = 31.5e3 * baryon / pow(THETA, 4) / zDrag; // 5
        double rEquality = 31.5e3 * baryon / pow(THETA, 4) / zEquality;
        soundHorizon = 2
                / (3 * kEquality)
                * sqrt(6 / rEquality) // 6
                * log((sqrt(1 + rDrag) + sqrt(rDrag + rEquality)) / (1 + sqrt(rEquality)));
        kSilk = 1.6 * pow(baryon, 0.52) * pow(matter, 0.73) * (1 + pow(10.4 * matter, -0.95)); // 7

        double a1 = pow(46.9 * matter, 0.670) * (1 + pow(32.1 * matter, -0.532)); // 11
        double a2 = pow(12.0 * matter, 0.424) * (1 + pow(45.0 * matter, -0.582));
        alphaCold = pow(a1, -baryonShare) * pow(a2, -pow(baryonShare, 3));
        double b1 = 0.944 / (1 + pow(458 * matter, -0.708)); // 12
        betaCold = 1 / (1 + b1 * (pow(1 - baryonShare, pow(0.395 * matter, -0.0266)) - 1));

        double y = (1 + zEquality) / (1 + zDrag);
        double g = y * (-6 * sqrt(1 + y) + (2 + 3 * y) * log((sqrt(1 + y) + 1) / (sqrt(1 + y) - 1))); // 15
        alphaBaryon = 2.07 * kEquality * soundHorizon * pow(1 + rDrag, -0.75) * g; // 14
        betaNode = 8.41 * pow(matter, 0.435); // 23
        betaBaryon = 0.5 + baryonShare + (3 - 2 * baryonShare) * sqrt(pow(17.2 * matter, 2) + 1); // 24
    }

    /** Eq. 16, for a wavenumber in h/Mpc. */
    double at(double wavenumber) {
        double k = wavenumber * hubble;
        double ks = k * soundHorizon;
        double blend = 1 / (1 + pow(ks / 5.4, 4)); // 18
        double cold = blend * pressureless(k, 1, betaCold) + (1 - blend) * pressureless(k, alphaCold, betaCold); // 17
        double node = ks / Math.cbrt(1 + pow(betaNode / ks, 3)); // 22
        double envelope = pressureless(k, 1, 1) / (1 + pow(ks / 5.2, 2))
                + alphaBaryon / (1 + pow(betaBaryon / ks, 3)) * exp(-pow(k / kSilk, 1.4)); // 21
        return baryonShare * envelope * Math.sin(node) / node + (1 - baryonShare) * cold;
    }

    /** Eqs. 19 and 20. */
    private double pressureless(double k, double alpha, double beta) {
        double q = k / (13.41 * kEquality); // 10
        double logarithm = log(Math.E + 1.8 * beta * q);
        return logarithm / (logarithm + (14.2 / alpha + 386 / (1 + 69.9 * pow(q, 1.08))) * q * q);
    }
}
