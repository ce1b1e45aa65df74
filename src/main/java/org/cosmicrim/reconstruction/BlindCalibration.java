package org.cosmicrim.reconstruction;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.compute.Points;
import org.cosmicrim.compute.Scope;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.cosmology.Curve;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.GaussianField;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.forward.Bias;
import org.cosmicrim.forward.Calibration;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.spectra.Bands;
import org.cosmicrim.spectra.Shell;

/**
 * The forward model's bias and noise from the data alone. The noise follows from the number density. The bias is that
 * with which the model, run on random fields, has the data's power. The constants describe halos in our mocks, from
 * 3e-5 to 3e-3 (h/Mpc)³ and z = 0 to 1.2.
 */
public record BlindCalibration(Lpt lpt, LinearPower prior) {
    private static final double FIT_LIMIT = 0.3;

    /** Cells to simulate in all, in as many fields as that takes. */
    private static final int SIMULATED_CELLS = 500_000;

    /** The noise over 1/n̄. Masses tell the model of much that would otherwise be shot noise. */
    private static final double NOISE_BY_NUMBER = 0.7;

    private static final double NOISE_BY_MASS = 0.3;

    /** b2 = 0.72·b1 − 0.4, within this. */
    private static final double B2_SCATTER = 0.1;

    private static final double LEAST_B2 = -0.32;

    /** The error of the model's power over k, in Mpc/h, however many modes a shell has. */
    private static final double MODEL_ERROR = 0.5;

    public Calibration of(Tensor overdensity, Description halos) {
        Fourier fourier = lpt.fourier();
        Box box = fourier.box();
        Tensor spectrum = fourier.spectrum(overdensity);
        Curve noise = noise(spectrum, halos);
        Bands shells =
                Bands.shellsBelow(fourier, Math.max(Math.min(FIT_LIMIT, 0.7 * box.nyquist()), 2 * box.fundamental()));
        List<Shell> measured = shells.power(spectrum);
        double[] noisePower = measured.stream()
                .mapToDouble(shell -> noise.function().applyAsDouble(shell.k() * box.cellSize()))
                .toArray();
        double[][][] terms = simulatedTerms(shells);
        Bias best = Collections.min(
                        IntStream.rangeClosed(-40, 400)
                                .boxed()
                                .flatMap(i -> IntStream.rangeClosed(-15, 15)
                                        .mapToObj(j -> new Bias(0.02 * i, usualB2(0.02 * i) + 0.2 * j * B2_SCATTER)))
                                .filter(bias -> bias.b2() > LEAST_B2
                                        && bias.b1() + lpt.growth().d1() > 0.1)
                                .map(bias -> Map.entry(bias, misfit(bias, measured, noisePower, terms)))
                                .toList(),
                        Map.Entry.comparingByValue())
                .getKey();
        return new Calibration(best, noise);
    }

    private static double usualB2(double b1) {
        return Math.max(0.72 * b1 - 0.4, LEAST_B2 + B2_SCATTER / 2);
    }

    private static double powerAtNyquist(Fourier fourier, Tensor spectrum) {
        return Bands.createNyquistBand(fourier).power(spectrum).get(0).power();
    }

    /** Without a number density, the power at Nyquist stands in: about half of it is noise. */
    private Curve noise(Tensor spectrum, Description halos) {
        Double density = halos.numberDensity();
        double atNyquist = powerAtNyquist(lpt.fourier(), spectrum);
        List<Double> knots = List.of(0.0, 0.8, 1.5, 2.2, 3.0, 4.0);
        if (density == null) {
            return new Curve(List.of(0.0), List.of(atNyquist / 2));
        }
        if (halos.weighting() == Weighting.MASS) {
            double scattered =
                    Math.expm1(Math.pow(Math.log(10) * halos.distortion().massScatter(), 2));
            return new Curve(
                    List.of(0.0), List.of(Math.max(NOISE_BY_MASS / density, 0.15 * atNyquist) + scattered * atNyquist));
        }
        // Shot noise is damped by the painting window and its aliases.
        return new Curve(
                knots,
                knots.stream()
                        .map(k -> NOISE_BY_NUMBER / density * Math.max(Math.exp(-k * k / 6), 0.15))
                        .toList());
    }

    /** The model is m0 + b1·m1 + b2·m2. Gives the mean cross power of each pair of those, by shell. */
    private double[][][] simulatedTerms(Bands shells) {
        Fourier fourier = lpt.fourier();
        int fields =
                Math.min(32, Math.max(1, SIMULATED_CELLS / fourier.box().grid().cells()));
        double[][][] terms = new double[3][3][shells.count()];
        Random random = new Random(0);
        for (int field = 0; field < fields; field++) {
            Scope scope = fourier.workspace().scope();
            try (scope) {
                Tensor x = GaussianField.drawByMode(fourier, mode -> prior.at(mode.k()), random);
                Points moved = fourier.box().points(lpt.positions(fourier.spectrum(x)));
                List<Tensor> parts = Stream.of(fourier.workspace().filled(x.shape(), 1), x, Bias.quadratic(x))
                        .map(weight -> fourier.spectrum(moved.paint(weight)))
                        .toList();
                for (int pair = 0; pair < 9; pair++) {
                    List<Shell> cross = shells.crossPower(parts.get(pair / 3), parts.get(pair % 3));
                    double[] sums = terms[pair / 3][pair % 3];
                    Arrays.setAll(sums, i -> sums[i] + cross.get(i).power() / fields);
                }
            }
        }
        return terms;
    }

    private static double misfit(Bias bias, List<Shell> measured, double[] noise, double[][][] terms) {
        double[] b = {1, bias.b1(), bias.b2()};
        double sum = Math.pow((bias.b2() - usualB2(bias.b1())) / B2_SCATTER, 2);
        for (int i = 0; i < measured.size(); i++) {
            double power = noise[i];
            for (int pair = 0; pair < 9; pair++) {
                power += b[pair / 3] * b[pair % 3] * terms[pair / 3][pair % 3][i];
            }
            Shell shell = measured.get(i);
            if (shell.modes() > 0) {
                sum += Math.pow(Math.log(shell.power() / power), 2)
                        / (4.0 / shell.modes() + Math.pow(MODEL_ERROR * shell.k(), 2));
            }
        }
        return sum;
    }
}
