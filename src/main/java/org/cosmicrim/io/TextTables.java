package org.cosmicrim.io;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cosmicrim.Numbers;
import org.cosmicrim.Words;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Volume;
import org.cosmicrim.spectra.Comparison;
import org.cosmicrim.spectra.Multipoles;
import org.cosmicrim.spectra.Shell;

/** Results as text: comment lines that start with #, then columns separated by spaces. */
public final class TextTables {
    private TextTables() {}

    public static String power(Multipoles power) {
        Double shotNoise = power.corrections().shotNoise();
        String window =
                switch (power.corrections().window()) {
                    case NONE -> "no window is divided out";
                    case PAINTED -> "the painting window is divided out; aliasing remains above half Nyquist";
                    case INTERLACED -> "interlaced, and the painting window is divided out";
                };
        return provenance("input", power.box(), power.description())
                + "# Nyquist: k = " + Numbers.brief(power.box().nyquist()) + " h/Mpc\n"
                + "# P is raw. P0, P2 and P4 are about the " + Words.of(power.axis()) + " axis: " + window + "\n"
                + "# shot noise: "
                + (shotNoise == null ? "not known, and left in" : Numbers.brief(shotNoise) + " (Mpc/h)^3, subtracted")
                + "\n# k [h/Mpc]     modes   P [(Mpc/h)^3]              P0              P2              P4\n"
                + lines(IntStream.range(0, power.raw().size()).boxed().toList(), i -> {
                    Shell shell = power.raw().get(i);
                    return String.format(
                            Locale.ROOT,
                            "%11.6f %9d %15.6e %15.6e %15.6e %15.6e",
                            shell.k(),
                            shell.modes(),
                            shell.power(),
                            power.p0().get(i),
                            power.p2().get(i),
                            power.p4().get(i));
                });
    }

    public static String comparison(Comparison comparison) {
        return lines(comparison.misalignment(), fault -> "# out of line: " + fault)
                + "# k [h/Mpc]     modes      r_c      t_f    P_estimate       P_truth\n"
                + lines(
                        comparison.shells(),
                        row -> String.format(
                                Locale.ROOT,
                                "%11.6f %9d %8.4f %8.4f %13.5e %13.5e",
                                row.k(),
                                row.modes(),
                                row.correlation(),
                                row.transfer(),
                                row.estimatePower(),
                                row.truthPower()))
                + String.format(Locale.ROOT, "# bits: %.0f\n", comparison.bits());
    }

    /** The few numbers by which reconstructions are ranked. */
    public static String summary(Comparison comparison) {
        List<Comparison.Row> rows = comparison.summary();
        return "k [h/Mpc]" + cells(rows, "%8.2f", Comparison.Row::k)
                + "r_c      " + cells(rows, "%8.4f", Comparison.Row::correlation)
                + "t_f      " + cells(rows, "%8.3f", Comparison.Row::transfer)
                + String.format(Locale.ROOT, "bits     %8.0f\n", comparison.bits());
    }

    /** Comment lines that give a volume's box, redshift and history. */
    public static String provenance(String role, Volume volume) {
        return provenance(role, volume.box(), volume.description());
    }

    private static String provenance(String role, Box box, Description description) {
        return "# " + role + ": " + box + ", z = " + Numbers.brief(description.redshiftOrZero()) + "\n"
                + lines(description.history(), step -> "#   " + Keywords.printable(step));
    }

    /** One comment line, whatever the text holds. */
    public static String comment(String text) {
        return "# " + Keywords.printable(text) + "\n";
    }

    private static <T> String lines(List<T> rows, Function<T, String> line) {
        return rows.stream().map(row -> line.apply(row) + "\n").collect(Collectors.joining());
    }

    private static <T> String cells(List<T> rows, String pattern, ToDoubleFunction<T> value) {
        return rows.stream()
                        .map(row -> String.format(Locale.ROOT, pattern, value.applyAsDouble(row)))
                        .collect(Collectors.joining())
                + "\n";
    }
}
