package org.cosmicrim.spectra;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Mode;

/**
 * An estimate against the truth. {@code shells} are one fundamental wide and lie below Nyquist; {@code summary} has
 * bands of ±0.02 h/Mpc round a few wavenumbers. {@code misalignment} names any swapped axes, flip or offset between the
 * two, which would make the scores meaningless.
 */
public record Comparison(List<Row> shells, List<Row> summary, List<String> misalignment) {
    private static final List<Double> CENTRES = List.of(0.05, 0.1, 0.2, 0.3, 0.4);
    private static final double HALF_WIDTH = 0.02;

    public record Row(double k, long modes, double estimatePower, double truthPower, double crossPower) {
        /** r_c of Eq. 3, and 0 where either field has no power. */
        public double correlation() {
            return crossPower == 0 ? 0 : crossPower / Math.sqrt(estimatePower * truthPower);
        }

        /** t_f of Eq. 3. */
        public double transfer() {
            return Math.sqrt(estimatePower / truthPower);
        }
    }

    public static Comparison of(Fourier fourier, Term estimate, Term truth) {
        return fourier.workspace().tidily(() -> {
            Tensor a = fourier.spectrum(estimate);
            Tensor b = fourier.spectrum(truth);
            List<Row> bands = rows(new Bands(fourier, CENTRES.size(), Comparison::band), a, b);
            List<Row> summary = new ArrayList<>();
            for (int i = 0; i < bands.size(); i++) {
                Row band = bands.get(i);
                if (band.modes() > 0 && CENTRES.get(i) < fourier.box().nyquist()) {
                    summary.add(
                            new Row(CENTRES.get(i), band.modes, band.estimatePower, band.truthPower, band.crossPower));
                }
            }
            return new Comparison(
                    rows(Bands.shells(fourier), a, b),
                    summary,
                    new Alignment(fourier.box().grid(), a, b).faults());
        });
    }

    /** The information recovered: −½ Σ log₂(1 − r_c²) over the modes below Nyquist. */
    public double bits() {
        return shells.stream()
                .mapToDouble(row -> -0.5
                        * row.modes()
                        * Math.log(Math.max(1 - Math.pow(row.correlation(), 2), 1e-12))
                        / Math.log(2))
                .sum();
    }

    private static double band(Mode mode) {
        for (int i = 0; i < CENTRES.size(); i++) {
            if (Math.abs(mode.k() - CENTRES.get(i)) < HALF_WIDTH) {
                return i;
            }
        }
        return -1;
    }

    private static List<Row> rows(Bands bands, Tensor a, Tensor b) {
        List<Shell> aa = bands.power(a);
        List<Shell> bb = bands.power(b);
        List<Shell> ab = bands.crossPower(a, b);
        return IntStream.range(0, aa.size())
                .mapToObj(i -> new Row(
                        aa.get(i).k(),
                        aa.get(i).modes(),
                        aa.get(i).power(),
                        bb.get(i).power(),
                        ab.get(i).power()))
                .toList();
    }
}
