package org.cosmicrim.io;

import java.util.Optional;
import org.cosmicrim.BadInputException;
import org.cosmicrim.io.table.Unit;
import org.cosmicrim.io.table.Units;

/** The units of Gadget and of the codes that follow it, from their headers. */
final class CodeUnits {
    private static final double CM_PER_KM = 1e5;

    private CodeUnits() {}

    /** Also records that the box is in the unit of length. {@code velocity} is how the code spells its km/s. */
    static Units of(Keywords header, String velocity) {
        Units units = Aliases.first(header, "unitlengthincgsul")
                .map(centimetres -> readSwiftUnits(header, centimetres))
                .orElseGet(() -> readGadgetUnits(header, velocity));
        if (!units.length().isEmpty()) {
            header.values().put(Keywords.BOX_UNIT, units.length());
        }
        return units;
    }

    /** SWIFT's units have no h, and its velocities are peculiar. */
    private static Units readSwiftUnits(Keywords header, double centimetres) {
        return new Units(
                spelled(centimetres / Unit.CM_PER_MPC, "Mpc"),
                Aliases.first(header, "unitmassincgsum")
                        .map(grams -> spelled(grams / Unit.GRAMS_PER_SUN, "Msun"))
                        .orElse(""),
                Aliases.first(header, "unittimeincgsut")
                        .map(seconds -> spelled(centimetres / seconds / CM_PER_KM, "km/s"))
                        .orElse(""));
    }

    /** Gadget's lengths and masses are divided by HubbleParam, which is h unless {@link #getHubbleFactor} differs from 1. */
    private static Units readGadgetUnits(Keywords header, String velocity) {
        boolean hasGroups = Aliases.first(header, "ngroupstotal").isPresent();
        Optional<Double> hubbleParameter = Aliases.first(header, "hubbleparam");
        boolean perH = getHubbleFactor(header) == 1;
        double divisor = perH ? 1 : hubbleParameter.orElse(1.0);
        String suffix = perH ? "/h" : "";
        return new Units(
                Aliases.first(header, "unitlengthincm")
                        .map(cm -> spelled(cm / Unit.CM_PER_MPC / divisor, "Mpc" + suffix))
                        .orElse(""),
                Aliases.first(header, "unitmassing")
                        .map(grams -> spelled(grams / Unit.GRAMS_PER_SUN / divisor, "Msun" + suffix))
                        .orElse(hasGroups ? "1e10 Msun/h" : ""),
                hasGroups || hubbleParameter.isPresent() ? spelled(getSpeedUnit(header) / CM_PER_KM, velocity) : "");
    }

    /** In cm/s. */
    private static double getSpeedUnit(Keywords header) {
        return Aliases.first(header, "unitvelocityincmpers").orElse(CM_PER_KM);
    }

    /**
     * Returns h / HubbleParam. Gadget-4's parameter Hubble is H0 in code units, and a run may put h there and set
     * HubbleParam to 1.
     */
    static double getHubbleFactor(Keywords header) {
        return header.number("Hubble")
                .flatMap(hubble -> Aliases.first(header, "unitlengthincm")
                        .map(cm -> hubble * getSpeedUnit(header) / CM_PER_KM / (cm / Unit.CM_PER_MPC) / 100))
                .filter(factor -> Math.abs(factor - 1) > 1e-3)
                .orElse(1.0);
    }

    /** FastPM gives the mass of a particle in 10¹⁰ Msun/h. */
    static String ofParticle(Keywords header) {
        return Aliases.first(header, "m0")
                .map(mass -> spelled(1e10 * mass, "Msun/h"))
                .orElse("");
    }

    /** Codes round the parsec and the Sun's mass differently, so a factor near a power of ten is that power. */
    static String spelled(double factor, String unit) {
        if (!(factor > 0 && Double.isFinite(factor))) {
            throw new BadInputException("the header gives a unit of " + factor + " " + unit + "; mend the header");
        }
        long exponent = Math.round(Math.log10(factor));
        if (Math.abs(factor / Math.pow(10, (double) exponent) - 1) > 1e-3) {
            return (float) factor + " " + unit;
        }
        return exponent == 0
                ? unit
                : (exponent == -3 ? "0.001 " + unit : "1e" + exponent + " " + unit).replace("0.001 Mpc", "kpc");
    }
}
