package org.cosmicrim.io.table;

import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A unit as a multiple of Mpc/h, Msun/h or peculiar km/s: {@code factor} × h^{@code hubblePower} ×
 * a^{@code expansionPower}.
 */
public record Unit(double factor, int hubblePower, double expansionPower) {
    public static final double CM_PER_MPC = 3.085678e24;
    public static final double GRAMS_PER_SUN = 1.989e33;

    private static final Pattern FACTOR = Pattern.compile(
            "[\\s(\\[$]*(?:10(?:\\^|\\*\\*|(?=[+-]))[({]?([+-]?\\d+)[)}]?|(\\d+\\.?\\d*(?:e[+-]?\\d+)?))?(.*)");
    private static final Pattern PER_H = Pattern.compile("/h|h-1|(per)?h$|^h(?=.pc|msun)");
    private static final Pattern LENGTH = Pattern.compile("([cp]?)([kmg]?pc)|cm");
    private static final Pattern MASS =
            Pattern.compile("msun|msol(ar)?|solmass|solarmass(es)?|m(odot|\u2609|\u2299)|k?g");
    private static final Pattern VELOCITY = Pattern.compile("(a|sqrta)?([kc]?m)(/s|s-1|s|pers|/sec)(/sqrta)?");

    /** A unit's leading number, and the rest in lower case without punctuation or remarks. */
    private record Spelling(double factor, String rest) {
        static Spelling of(String text) {
            Matcher parts = FACTOR.matcher(text.toLowerCase(Locale.ROOT)
                    .replace('\u2212', '-')
                    .replace("\u207b\u00b9", "-1")
                    .replaceAll("\\R", " "));
            if (!parts.matches()) {
                throw new IllegalStateException("the pattern matches any line");
            }
            double factor = parts.group(1) != null
                    ? Math.pow(10, Double.parseDouble(parts.group(1)))
                    : parts.group(2) != null ? Double.parseDouble(parts.group(2)) : 1;
            return new Spelling(
                    factor,
                    parts.group(3)
                            .replaceAll(
                                    "comoving|peculiar|physical|proper|little|mathrm|\\\\rm|[\\s^*.,(){}\\[\\]$\\\\_]",
                                    ""));
        }

        String withoutH() {
            return PER_H.matcher(rest).replaceFirst("");
        }

        int hubblePower() {
            return withoutH().equals(rest) ? 1 : 0;
        }
    }

    /** Lengths are comoving unless they are called physical or proper, or start with p as in pkpc. */
    public static Optional<Unit> length(String text) {
        Spelling spelling = Spelling.of(text);
        Matcher parts = LENGTH.matcher(spelling.withoutH());
        if (!parts.matches()) {
            return Optional.empty();
        }
        double size =
                switch (Objects.requireNonNullElse(parts.group(2), "cm")) {
                    case "pc" -> 1e-6;
                    case "kpc" -> 1e-3;
                    case "mpc" -> 1;
                    case "gpc" -> 1e3;
                    default -> 1 / CM_PER_MPC;
                };
        boolean proper = "p".equals(parts.group(1)) || text.matches("(?is).*(physical|proper).*");
        return Optional.of(new Unit(spelling.factor() * size, spelling.hubblePower(), proper ? -1 : 0));
    }

    public static Optional<Unit> mass(String text) {
        Spelling spelling = Spelling.of(text.replaceAll("(?i)dex|log(10)?", ""));
        String base = spelling.withoutH();
        double size = base.equals("g") ? 1 / GRAMS_PER_SUN : base.equals("kg") ? 1e3 / GRAMS_PER_SUN : 1;
        return MASS.matcher(base).matches()
                ? Optional.of(new Unit(spelling.factor() * size, spelling.hubblePower(), 0))
                : Optional.empty();
    }

    /** "a km/s" means that the numbers are a·v, as Gadget's groups are; "km/s/sqrt(a)" that they are v/√a. */
    public static Optional<Unit> velocity(String text) {
        Spelling spelling = Spelling.of(text);
        Matcher parts = VELOCITY.matcher(spelling.rest());
        if (!parts.matches()) {
            return Optional.empty();
        }
        double size = parts.group(2).equals("km") ? 1 : parts.group(2).equals("m") ? 1e-3 : 1e-5;
        double power = "a".equals(parts.group(1)) ? -1 : parts.group(1) != null || parts.group(4) != null ? 0.5 : 0;
        return Optional.of(new Unit(spelling.factor() * size, 0, power));
    }

    public double scale(double hubble, double redshift) {
        return factor * Math.pow(hubble, hubblePower) * Math.pow(1 + redshift, -expansionPower);
    }
}
