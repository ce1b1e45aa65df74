package org.cosmicrim.io.table;

import java.util.List;
import org.cosmicrim.BadInputException;

/** The units of a catalogue's positions, masses and velocities, as they are spelled; empty where unknown. */
public record Units(String length, String mass, String velocity) {
    public static final Units UNKNOWN = new Units("", "", "");

    /** From any of the three, in any order, between commas: {@code kpc/h,1e10 Msun/h}. */
    public static Units parse(String text) {
        Units units = UNKNOWN;
        for (String part : text.isBlank() ? List.<String>of() : List.of(text.split(",", -1))) {
            String unit = part.strip();
            Units one = new Units(
                    Unit.length(unit).isPresent() ? unit : "",
                    Unit.mass(unit).isPresent() ? unit : "",
                    Unit.velocity(unit).isPresent() ? unit : "");
            if (one.equals(UNKNOWN)) {
                throw new BadInputException("'" + unit
                        + "' is no unit of length, mass or velocity; give some such as 'kpc/h,1e10 Msun/h,km/s'");
            }
            units = one.orElse(units);
        }
        return units;
    }

    public Units orElse(Units other) {
        return new Units(
                length.isEmpty() ? other.length : length,
                mass.isEmpty() ? other.mass : mass,
                velocity.isEmpty() ? other.velocity : velocity);
    }
}
