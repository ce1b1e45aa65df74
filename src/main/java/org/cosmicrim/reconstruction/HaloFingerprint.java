package org.cosmicrim.reconstruction;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Stack;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.spectra.Bands;
import org.cosmicrim.spectra.Shell;

/**
 * A few numbers by which a painted overdensity shows what halos made it: its power in the {@link Clustering#bands}, and
 * the means of the density's square and fourth roots, which fall as more cells are empty.
 */
public record HaloFingerprint(List<Shell> bands, double squareRoot, double fourthRoot) {
    static final int SIZE = Clustering.RADIAL + 2;

    /** A density below this is rounding error, whose fourth root would not be small. */
    private static final double EMPTY = 1e-4;

    public static HaloFingerprint of(Fourier fourier, Bands bands, Tensor overdensity) {
        return fourier.workspace()
                .tidily(() -> queued(fourier, bands, overdensity).get());
    }

    /** The engine's part, which can be replayed. The result comes to the host when asked for. */
    public static Supplier<HaloFingerprint> queued(Fourier fourier, Bands bands, Tensor overdensity) {
        Term root = overdensity.plus(1 - EMPTY).atLeast(0).sqrt();
        Tensor roots = fourier.workspace()
                .scoped(() -> Sums.rows(Stack.planes(List.of(root, root.sqrt())).evaluate()));
        Supplier<List<List<Shell>>> power = bands.queuedPower(() -> List.of(fourier.spectrum(overdensity)));
        return () -> {
            float[] sums = roots.toArray();
            double cells = overdensity.shape().size();
            return new HaloFingerprint(power.get().get(0), sums[0] / cells, sums[1] / cells);
        };
    }

    /** The sum of the squared differences, with the noisy long waves left out. */
    public double distance(HaloFingerprint other) {
        return IntStream.range(1, SIZE)
                .mapToDouble(i -> Math.pow(value(i) - other.value(i), 2))
                .sum();
    }

    /** Each number in a form that is nearly linear in the logarithm of the number density. */
    double value(int index) {
        return index < Clustering.RADIAL
                ? Math.log(Clustering.isotropic(bands, index))
                : Math.log(-Math.log(index == Clustering.RADIAL ? squareRoot : fourthRoot));
    }
}
