package org.cosmicrim.task;

import java.util.Objects;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Content;
import org.cosmicrim.field.Dataset;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Tracers;
import org.cosmicrim.field.Volume;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.spectra.Interlacing;
import org.cosmicrim.spectra.Multipoles;
import org.cosmicrim.spectra.Window;
import org.jspecify.annotations.Nullable;

/**
 * The raw power of a catalogue or volume, and its multipoles with the window and shot noise taken out. The data's
 * description says which window they have. A {@code shotNoise}, in (Mpc/h)³, takes the place of the Poisson value.
 */
public record MeasureMultipoles(
        Dataset data, Box box, @Nullable Double shotNoise) implements Task<Multipoles> {
    private static final int FLOATS_PER_CELL = 20;

    public MeasureMultipoles {
        if (shotNoise != null && !(shotNoise >= 0 && Double.isFinite(shotNoise))) {
            throw new BadInputException("the shot noise is " + shotNoise + "; give a power in (Mpc/h)^3, or 0");
        }
    }

    /** A catalogue, which is interlaced. */
    public static MeasureMultipoles of(Halos halos, @Nullable Double shotNoise) {
        Dataset data = halos.data() instanceof Catalogue catalogue
                ? catalogue.described(halos.description().after("painted from a " + halos.summary()))
                : ((Volume) halos.data()).described(halos.description());
        return new MeasureMultipoles(data, halos.box(), shotNoise);
    }

    /** {@code painted} says that a volume from another program has the window of cloud-in-cell. */
    public static MeasureMultipoles of(Volume volume, boolean painted, @Nullable Double shotNoise) {
        Description stated = volume.description();
        if (painted && stated.content() == Content.LINEAR) {
            throw new BadInputException("this is a linear field, which has no painting window; leave out --painted");
        }
        Description told = painted && stated.content() == null
                ? stated.ofHalos(stated.weighting(), stated.numberDensity())
                : stated;
        return new MeasureMultipoles(volume.described(told), volume.box(), shotNoise);
    }

    @Override
    public Multipoles perform(Session session, Progress progress) {
        Fourier fourier = session.fourier(box, FLOATS_PER_CELL);
        Description description = data.description();
        if (data instanceof Catalogue catalogue) {
            Weighting weighting = Objects.requireNonNullElse(description.weighting(), catalogue.defaultWeighting());
            Tracers tracers = Tracers.of(fourier.workspace(), catalogue, weighting);
            Tensor plain = fourier.spectrum(tracers.overdensity(box));
            catalogue.reportReading(progress);
            // V·Σw²/(Σw)², for weights of mean 1.
            double poisson = Sums.mean(tracers.weights().squared()).evaluate().toArray()[0] / catalogue.numberDensity();
            return Multipoles.of(
                    fourier,
                    description,
                    corrections(Window.INTERLACED, poisson),
                    plain,
                    Interlacing.spectrum(fourier, tracers, plain));
        }
        Tensor spectrum = Power.spectrum(fourier, (Volume) data);
        boolean painted = description.content() != null && description.content() != Content.LINEAR;
        return Multipoles.of(
                fourier,
                description,
                corrections(painted ? Window.PAINTED : Window.NONE, statedShotNoise(description)),
                spectrum,
                spectrum);
    }

    private Multipoles.Corrections corrections(Window window, @Nullable Double poisson) {
        return new Multipoles.Corrections(window, shotNoise == null ? poisson : shotNoise);
    }

    /** A volume keeps no record of its weights' spread, so only that of counted halos is known. */
    private static @Nullable Double statedShotNoise(Description volume) {
        if (volume.content() == Content.LINEAR || volume.content() == Content.MODEL) {
            return 0.0;
        }
        Double density = volume.numberDensity();
        boolean counted = volume.content() == Content.HALOS && volume.weighting() == Weighting.NUMBER;
        return counted && density != null ? Double.valueOf(1 / density) : null;
    }
}
