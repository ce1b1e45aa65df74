package org.cosmicrim.training;

import java.util.List;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.spectra.Bands;

/**
 * The training loss: the log of the error power in bands of k, so that the well-measured large scales keep improving.
 * A band counts as the square root of its number of modes, and step t as t².
 */
final class BandLoss implements PathLoss {
    private static final int BANDS = 13;

    private final Bands bands;
    private final Tensor shares;

    BandLoss(Fourier fourier) {
        double unit = fourier.box().nyquist() / 32;
        bands = new Bands(
                fourier, BANDS, mode -> mode.isInside() ? Math.min((mode.k() / unit + 1.5) / 3, BANDS - 1) : -1);
        double total = IntStream.range(0, BANDS)
                .mapToDouble(band -> Math.sqrt((double) bands.modes(band)))
                .sum();
        float[] values = new float[BANDS + 1];
        for (int band = 0; band < BANDS; band++) {
            values[band] = (float) (Math.sqrt((double) bands.modes(band)) / total);
        }
        shares = fourier.workspace().column(values);
    }

    @Override
    public Tensor of(List<Tensor> path, Tensor truth) {
        double total = IntStream.rangeClosed(1, path.size()).map(t -> t * t).sum();
        List<Term> byStep = IntStream.rangeClosed(1, path.size())
                .mapToObj(t -> bands.sums(path.get(t - 1).minus(truth).squared())
                        .plus(1e-12)
                        .log()
                        .times(t * t / total))
                .toList();
        return Sums.all(Term.sum(byStep).times(shares));
    }
}
