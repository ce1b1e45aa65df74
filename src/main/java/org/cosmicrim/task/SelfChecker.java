package org.cosmicrim.task;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import org.cosmicrim.compute.Replay;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.forward.Bias;
import org.cosmicrim.forward.ForwardModel;
import org.cosmicrim.forward.Motion;
import org.cosmicrim.spectra.Bands;
import org.cosmicrim.spectra.Shell;

/** Measures the {@link SelfCheck} of the estimate that a method left with the staged data. */
final class SelfChecker {
    private static final double LIMIT = 0.15;

    /** The expected power's error grows with the share of the field that noise hides, by this much. */
    private static final double THEORY_ERROR = 0.25;

    /** The shells of one box below a limit, with the linear power and the painting window in each. */
    private static final class Shells {
        final double limit;
        final Bands bands;
        final double[] linear;
        final double[] window;

        Shells(Fourier fourier, LinearPower prior) {
            Box box = fourier.box();
            limit = Math.max(Math.min(LIMIT, box.nyquist() / 2), 2 * box.fundamental());
            bands = Bands.shellsBelow(fourier, limit);
            linear = bands.mean(mode -> prior.at(mode.k()));
            window = bands.mean(mode -> Math.pow(mode.paintingWindow(), 2));
        }
    }

    private final Shells shells;

    /** b1 and b2, which differ from one catalogue to the next. */
    private final Tensor bias;

    /** The power of the estimate, of the data, and of the data less the re-modelled data. */
    private final Replay<Supplier<List<List<Shell>>>> spectra;

    private SelfChecker(Shells shells, Motion motion, StagedHalos staged) {
        this.shells = shells;
        Fourier fourier = motion.fourier();
        Workspace workspace = fourier.workspace();
        Tensor estimate = staged.estimate();
        Tensor data = staged.observation().overdensity();
        bias = workspace.allocate(new Shape(2, 1, 1));
        spectra = new Replay<>(
                workspace,
                () -> shells.bands.queuedPower(() -> {
                    Tensor spectrum = fourier.spectrum(estimate);
                    Tensor missed = workspace.scoped(() -> {
                        Term weight = Bias.weight(
                                estimate, bias.planes().get(0), bias.planes().get(1));
                        return fourier.spectrum(ForwardModel.overdensity(motion, spectrum, weight)
                                .minus(data));
                    });
                    return List.of(spectrum, fourier.spectrum(data), missed);
                }));
    }

    /** Starts the work on the engine. The host is free until it asks for the result. */
    static Supplier<SelfCheck> start(
            Session session,
            StagedHalos staged,
            ForwardModel model,
            LinearPower prior,
            DoubleUnaryOperator noise,
            SelfCheck.Estimator estimator) {
        Motion motion = model.motion();
        Shells shells = session.prepared(Shells.class, prior, () -> new Shells(motion.fourier(), prior));
        SelfChecker checker = session.prepared(
                SelfChecker.class, List.of(shells, motion, staged), () -> new SelfChecker(shells, motion, staged));
        checker.bias.write((float) model.bias().b1(), (float) model.bias().b2());
        Supplier<List<List<Shell>>> spectra = checker.spectra.run();
        return () -> checker.judge(spectra.get(), model.gain(), noise, estimator);
    }

    private SelfCheck judge(
            List<List<Shell>> measured, double gain, DoubleUnaryOperator noise, SelfCheck.Estimator estimator) {
        List<Shell> found = measured.get(0);
        List<Shell> missed = measured.get(2);
        double modes = found.stream().mapToDouble(Shell::modes).sum();
        double total = measured.get(1).stream()
                        .mapToDouble(shell -> shell.power() * shell.modes())
                        .sum()
                / modes;
        double power = 0;
        double residual = 0;
        double expected = 0;
        double hidden = 0;
        for (int i = 0; i < found.size(); i++) {
            double share = found.get(i).modes() / modes;
            double signal = gain * gain * shells.window[i] * shells.linear[i];
            double unexplained = noise.applyAsDouble(found.get(i).k());
            if (share > 0) {
                power += share
                        * found.get(i).power()
                        / shells.linear[i]
                        / estimator.getExpectedPower(signal, unexplained, shells.window[i]);
                hidden += share * unexplained / (signal + unexplained);
                residual += share * missed.get(i).power() / total;
                expected += share * unexplained / total;
            }
        }
        return new SelfCheck(
                estimator,
                shells.limit,
                power,
                Math.hypot(Math.sqrt(2 / modes), THEORY_ERROR * hidden),
                residual,
                expected,
                false);
    }
}
