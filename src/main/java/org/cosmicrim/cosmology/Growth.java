package org.cosmicrim.cosmology;

import java.util.function.DoubleFunction;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.hipparchus.ode.DenseOutputModel;
import org.hipparchus.ode.ODEState;
import org.hipparchus.ode.OrdinaryDifferentialEquation;
import org.hipparchus.ode.nonstiff.ClassicalRungeKuttaIntegrator;

/** Growth factors of Lagrangian perturbation theory, with D1 = 1 at z = 0, and their rates f = dln D / dln a. */
public record Growth(double d1, double d2, double f1, double f2) {
    private static final double MAX_REDSHIFT = 1000;
    private static final double EARLY = 1e-4;

    public static Growth at(Cosmology cosmology, double redshift) {
        return history(cosmology).apply(redshift);
    }

    /** The growth at any redshift, from one integration. */
    public static DoubleFunction<Growth> history(Cosmology cosmology) {
        DenseOutputModel solution = integrate(cosmology);
        double today = solution.getInterpolatedState(0).getPrimaryState()[0];
        return redshift -> {
            double[] then = solution.getInterpolatedState(-Math.log1p(checkedRedshift(redshift)))
                    .getPrimaryState();
            return new Growth(then[0] / today, then[2] / (today * today), then[1] / then[0], then[3] / then[2]);
        };
    }

    public static double checkedRedshift(double redshift) {
        if (!(redshift > -1e-6 && redshift <= MAX_REDSHIFT)) {
            throw new BadInputException("the redshift is " + Numbers.brief(redshift) + "; give a value from 0 to "
                    + Numbers.brief(MAX_REDSHIFT));
        }
        return Math.max(redshift, 0);
    }

    /** D1, D1', D2, D2' against ln a, where ' is d/dln a. Starts from matter domination: D1 = a, D2 = −3a²/7. */
    private static DenseOutputModel integrate(Cosmology cosmology) {
        OrdinaryDifferentialEquation equations = new OrdinaryDifferentialEquation() {
            @Override
            public int getDimension() {
                return 4;
            }

            @Override
            public double[] computeDerivatives(double logA, double[] d) {
                double pull = 1.5 * cosmology.matterShare(Math.exp(logA));
                double drag = 2 - pull;
                return new double[] {d[1], pull * d[0] - drag * d[1], d[3], pull * (d[2] - d[0] * d[0]) - drag * d[3]};
            }
        };
        double second = -3.0 / 7 * EARLY * EARLY;
        ODEState start = new ODEState(Math.log(EARLY), new double[] {EARLY, EARLY, second, 2 * second});
        DenseOutputModel solution = new DenseOutputModel();
        ClassicalRungeKuttaIntegrator integrator = new ClassicalRungeKuttaIntegrator(0.02);
        integrator.addStepHandler(solution);
        integrator.integrate(equations, start, 0);
        return solution;
    }
}
