package org.cosmicrim.task;

import java.util.List;
import java.util.Objects;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.cosmicrim.compute.Replay;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.reconstruction.BiasFit;
import org.cosmicrim.reconstruction.InputKind;
import org.cosmicrim.spectra.Bands;
import org.cosmicrim.spectra.Shell;
import org.jspecify.annotations.Nullable;

/** The large-scale bias of staged tracers, and their shot noise in (Mpc/h)³. */
record TracerStatistics(double bias, double shotNoise) {
    /** The mean of cloud-in-cell's squared window over {@link Bands#createNyquistBand}, summed over aliases. */
    private static final double NOISE_BAND_WINDOW = 0.28;

    private record Estimators(BiasFit biasFit, Bands noiseBand) {}

    /** Results that are queued on the engine. */
    private record Pending(BiasFit.@Nullable Estimate amplitude, DoubleSupplier noise) {}

    private record Measurement(Replay<Pending> replay) {}

    /** The bias is fitted unless {@code specifiedBias} gives it. */
    static TracerStatistics measure(
            Session session,
            Halos halos,
            StagedHalos staged,
            Lpt lpt,
            LinearPower prior,
            @Nullable Double specifiedBias) {
        Fourier fourier = lpt.fourier();
        double growth = lpt.growth().d1();
        Estimators estimators = session.prepared(
                Estimators.class,
                List.of(lpt, prior),
                () -> new Estimators(
                        new BiasFit(
                                fourier,
                                prior,
                                lpt.lineOfSight() == null ? 0 : lpt.growth().f1() * growth),
                        Bands.createNyquistBand(fourier)));
        boolean fitsBias = specifiedBias == null;
        Pending pending = session.prepared(
                        Measurement.class,
                        List.of(estimators, staged, fitsBias),
                        () -> new Measurement(new Replay<>(fourier.workspace(), () -> {
                            Tensor spectrum =
                                    fourier.spectrum(staged.observation().overdensity());
                            return new Pending(
                                    fitsBias ? estimators.biasFit().estimate(spectrum) : null,
                                    halos.kind() == InputKind.CATALOGUE
                                            ? queuePoissonNoise(staged, fourier.box())
                                            : queueBandNoise(estimators.noiseBand(), spectrum));
                        })))
                .replay()
                .run();
        double bias = specifiedBias != null
                ? specifiedBias
                : Objects.requireNonNull(pending.amplitude()).checkedAmplitude() / growth;
        return new TracerStatistics(bias, pending.noise().getAsDouble());
    }

    /** V·Σw²/(Σw)². */
    private static DoubleSupplier queuePoissonNoise(StagedHalos staged, Box box) {
        Tensor weights = staged.observation().tracers().weights();
        Tensor ratio =
                Sums.all(weights.squared()).over(Sums.all(weights).squared()).evaluate();
        return () -> box.volume() * ratio.toArray()[0];
    }

    private static DoubleSupplier queueBandNoise(Bands band, Tensor spectrum) {
        Supplier<List<List<Shell>>> power = band.queuedPower(() -> List.of(spectrum));
        return () -> power.get().get(0).get(0).power() / NOISE_BAND_WINDOW;
    }
}
