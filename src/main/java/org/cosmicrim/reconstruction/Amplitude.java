package org.cosmicrim.reconstruction;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.cosmology.Curve;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.spectra.Bands;
import org.cosmicrim.spectra.Comparison;
import org.cosmicrim.spectra.Shell;
import org.hipparchus.analysis.polynomials.PolynomialFunction;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.QRDecomposition;
import org.hipparchus.linear.RealMatrix;

/**
 * Calibrates an estimate: t_f = r_c where its power is r_c² times the prior's. The correction is a cubic in k, too
 * stiff to follow the box's own fluctuations or the baryon oscillations, which must come from the data.
 */
public final class Amplitude {
    private static final int TERMS = 4;
    private static final double LEAST_CORRELATION = 0.05;

    /** In a shell's log gain, beside its sample variance. Without it the many short waves would bend the long ones. */
    private static final double MOCK_ERROR = 0.03;

    private Amplitude() {}

    /** A gain for each mode, in the shape of a spectrum, that gives {@code estimate} the trial's r_c² times the prior's power. */
    public static Tensor correction(Fourier fourier, Tensor estimate, List<Comparison.Row> trial, LinearPower prior) {
        Bands bands = Bands.shells(fourier);
        List<Shell> shells = bands.power(fourier.spectrum(estimate));
        double[] linear = bands.mean(mode -> prior.at(mode.k()));
        DoubleUnaryOperator expected = new Curve(
                        trial.stream().map(Comparison.Row::k).toList(),
                        trial.stream().map(Comparison.Row::correlation).toList())
                .function();
        List<GainSample> samples = IntStream.range(0, shells.size())
                .mapToObj(i -> GainSample.of(
                        shells.get(i).k(),
                        shells.get(i).modes(),
                        expected.applyAsDouble(shells.get(i).k()),
                        Math.sqrt(shells.get(i).power() / linear[i])))
                .toList();
        return fitGain(fourier, samples);
    }

    /** The gain that makes t_f equal r_c in a trial with the same cell size. It assumes nothing of the data's own power. */
    public static Tensor correctByTrial(Fourier fourier, List<Comparison.Row> trial) {
        return fitGain(
                fourier,
                trial.stream()
                        .map(row -> GainSample.of(row.k(), row.modes(), row.correlation(), row.transfer()))
                        .toList());
    }

    /** One shell's logarithm of r_c / t_f, and its weight in the fit. */
    private record GainSample(double k, double logGain, double weight) {
        static GainSample of(double k, long modeCount, double correlation, double transfer) {
            double r = Math.max(correlation, LEAST_CORRELATION);
            double weight = r * r / Math.sqrt(0.5 / modeCount + MOCK_ERROR * MOCK_ERROR);
            return new GainSample(k, weight == 0 ? 0 : Math.log(r / transfer), weight);
        }
    }

    private static Tensor fitGain(Fourier fourier, List<GainSample> samples) {
        double nyquist = fourier.box().nyquist();
        int terms = Math.min(TERMS, 1 + samples.size() / TERMS);
        RealMatrix design = MatrixUtils.createRealMatrix(samples.size(), terms);
        double[] logGains = new double[samples.size()];
        for (int i = 0; i < samples.size(); i++) {
            GainSample sample = samples.get(i);
            for (int power = 0; power < terms; power++) {
                design.setEntry(i, power, sample.weight() * Math.pow(sample.k() / nyquist, power));
            }
            logGains[i] = sample.weight() * sample.logGain();
        }
        double[] cubic = new QRDecomposition(design)
                .getSolver()
                .solve(MatrixUtils.createRealVector(logGains))
                .toArray();
        PolynomialFunction logGain = new PolynomialFunction(cubic);
        return fourier.table(mode -> Math.exp(logGain.value(Math.min(mode.k() / nyquist, 1))));
    }
}
