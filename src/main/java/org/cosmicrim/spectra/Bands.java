package org.cosmicrim.spectra;

import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Stack;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Mode;

/** A box's modes, the mean aside, sorted into bands, for summing power on the engine. */
public final class Bands {
    private final Fourier fourier;
    private final int count;
    private final int[] bandOfMode;
    private final Tensor coordinates;
    private final long[] modes;
    private final double[] meanK;

    /** A mode's band is the floor of {@code bandOf}. One outside 0 to count − 1 is left out. */
    public Bands(Fourier fourier, int count, ToDoubleFunction<Mode> bandOf) {
        this.fourier = fourier;
        this.count = count;
        bandOfMode = new int[fourier.box().grid().modes()];
        modes = new long[count + 1]; // the last collects what is left out
        coordinates = fourier.table(mode -> {
            double band = Math.floor(bandOf.applyAsDouble(mode));
            int kept = mode.number() > 0 && band >= 0 && band < count ? (int) band : count;
            bandOfMode[mode.number()] = kept;
            modes[kept] += mode.twins();
            return kept;
        });
        meanK = mean(Mode::k);
    }

    /** Shells one fundamental wide, centred on its multiples, below Nyquist. */
    public static Bands shells(Fourier fourier) {
        return shellsBelow(fourier, fourier.box().nyquist());
    }

    /** Shells out to the grid's corners. */
    public static Bands allShells(Fourier fourier) {
        Box box = fourier.box();
        double corner = 0;
        for (int axis = 0; axis < 3; axis++) {
            int highest = box.grid().side(axis) / 2;
            corner = Math.hypot(corner, 2 * Math.PI * highest / box.length(axis));
        }
        return shellsBelow(fourier, corner + box.fundamental() / 2);
    }

    public static Bands shellsBelow(Fourier fourier, double limit) {
        double width = fourier.box().fundamental();
        return new Bands(
                fourier, Math.max(1, (int) Math.ceil(limit / width - 1e-9) - 1), mode -> mode.k() / width - 0.5);
    }

    /** Returns a single band from 0.85 to 1 times the Nyquist wavenumber, whose power serves to estimate noise. */
    public static Bands createNyquistBand(Fourier fourier) {
        double nyquist = fourier.box().nyquist();
        return new Bands(fourier, 1, mode -> (mode.k() / nyquist - 0.85) / 0.15);
    }

    public int count() {
        return count;
    }

    public long modes(int band) {
        return modes[band];
    }

    /** The mean of a function over each band's modes. */
    public double[] mean(ToDoubleFunction<Mode> function) {
        double[] means = new double[count];
        for (Mode mode = new Mode(fourier.box()); mode.next(); ) {
            int band = bandOfMode[mode.number()];
            if (band < count) {
                means[band] += function.applyAsDouble(mode) * mode.twins() / modes[band];
            }
        }
        return means;
    }

    /** The sum of a product of spectra in each band, and then one more for the modes left out. */
    public Tensor sums(Term product) {
        return fourier.workspace().scoped(() -> Sums.bin(product.evaluate(), coordinates, count + 1));
    }

    public List<Shell> power(Tensor spectrum) {
        return crossPower(spectrum, spectrum);
    }

    public List<Shell> crossPower(Term a, Term b) {
        return shells(fourier.workspace().tidily(() -> sums(a.times(b)).toArray()), 0);
    }

    /** The power of each of some spectra, which are freed. It can be replayed, and comes to the host when asked for. */
    public Supplier<List<List<Shell>>> queuedPower(Supplier<List<Tensor>> spectra) {
        Tensor sums = fourier.workspace()
                .scoped(() -> Stack.planes(spectra.get().stream()
                                .<Term>map(spectrum -> sums(spectrum.squared()))
                                .toList())
                        .evaluate());
        return () -> {
            float[] values = sums.toArray();
            return IntStream.range(0, sums.shape().planes())
                    .mapToObj(plane -> shells(values, plane * (count + 1)))
                    .toList();
        };
    }

    private List<Shell> shells(float[] sums, int first) {
        double cellVolume = Math.pow(fourier.box().cellSize(), 3);
        return IntStream.range(0, count)
                .mapToObj(i -> new Shell(meanK[i], modes[i], cellVolume * sums[first + i] / Math.max(modes[i], 1)))
                .toList();
    }
}
