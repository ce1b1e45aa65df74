package org.cosmicrim.spectra;

import java.util.function.ToDoubleFunction;
import org.cosmicrim.compute.Multipliers;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Mode;
import org.cosmicrim.field.Tracers;

/** Takes most of the aliasing out of a catalogue's spectrum. */
public final class Interlacing {
    private Interlacing() {}

    /** The mean of {@code plain}, the tracers' spectrum, and that of the tracers painted half a cell further on each axis. */
    public static Tensor spectrum(Fourier fourier, Tracers tracers, Tensor plain) {
        double half = fourier.box().cellSize() / 2;
        ToDoubleFunction<Mode> phase = mode -> half * (mode.k(0) + mode.k(1) + mode.k(2));
        return fourier.workspace().scoped(() -> {
            Tensor moved = new Tracers(tracers.positions().plus(half).evaluate(), tracers.weights())
                    .overdensity(fourier.box());
            // exp(i·phase) moves them back. A transform to the spectrum conjugates its multiplier.
            Multipliers real = fourier.filter(mode -> Math.cos(phase.applyAsDouble(mode)));
            Multipliers imaginary =
                    fourier.filter(mode -> -Math.sin(phase.applyAsDouble(mode))).timesI();
            return plain.plus(real.toSpectrum(moved))
                    .plus(imaginary.toSpectrum(moved))
                    .times(0.5)
                    .evaluate();
        });
    }
}
