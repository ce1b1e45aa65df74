package org.cosmicrim.io.table;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Words;

/**
 * The columns that a user names: by role, as in {@code x=px,y=py,z=pz,mass=4}, or as a plain list. Each is a name or a
 * number from 1.
 */
public record ColumnChoice(Map<Role, String> byRole, List<String> listed) {
    public static final ColumnChoice AUTOMATIC = new ColumnChoice(Map.of(), List.of());

    public enum Role {
        X,
        Y,
        Z,
        POS,
        MASS,
        LOGMASS,
        VX,
        VY,
        VZ,
        VEL,
        /** The parent halo's identifier, which is -1 for hosts. */
        PARENT,
        /** An identifier that the galaxies of one host share. */
        HOST,
        /** A flag that is 1 for centrals. */
        CENTRAL,
        /** A flag that is 1 for satellites. */
        SATELLITE
    }

    public static ColumnChoice parse(String text) {
        if (text.isBlank()) {
            return AUTOMATIC;
        }
        List<String> parts =
                Arrays.stream(text.split(",", -1)).map(String::strip).toList();
        if (!text.contains("=")) {
            return new ColumnChoice(Map.of(), parts);
        }
        Map<Role, String> byRole = new EnumMap<>(Role.class);
        for (String part : parts) {
            String[] sides = part.split("\\s*=\\s*", 2);
            Role role = Arrays.stream(Role.values())
                    .filter(known -> sides.length == 2 && known.name().equalsIgnoreCase(sides[0]))
                    .findFirst()
                    .orElseThrow(() -> new BadInputException("'" + part
                            + "' names no column's role; give ROLE=COLUMN, with roles from "
                            + Arrays.stream(Role.values()).map(Words::of).collect(Collectors.joining(", "))));
            byRole.put(role, sides[1]);
        }
        return new ColumnChoice(byRole, List.of());
    }

    /** Whether these columns hold positions, under the names given or the usual ones. */
    public boolean findsPositions(List<Column> columns) {
        String given = listed.isEmpty() ? byRole.getOrDefault(Role.POS, byRole.get(Role.X)) : listed.get(0);
        return given == null
                ? ColumnNames.hasPositions(columns)
                : columns.stream().anyMatch(column -> names(given, column));
    }

    static boolean names(String given, Column column) {
        return column.key().equals(Column.key(given)) || column.name().equalsIgnoreCase(given);
    }

    /** A plain list is the positions, then perhaps the mass, then perhaps the velocities; a vector takes one place. */
    Map<Role, String> roles(List<Column> columns) {
        if (listed.isEmpty()) {
            return byRole;
        }
        boolean vectors = columns.stream().anyMatch(column -> column.width() == 3 && names(listed.get(0), column));
        List<Role> order = vectors
                ? List.of(Role.POS, Role.MASS, Role.VEL)
                : listed.size() == 6
                        ? List.of(Role.X, Role.Y, Role.Z, Role.VX, Role.VY, Role.VZ)
                        : List.of(Role.X, Role.Y, Role.Z, Role.MASS, Role.VX, Role.VY, Role.VZ);
        if (!(vectors ? Set.of(1, 2, 3) : Set.of(3, 4, 6, 7)).contains(listed.size())) {
            throw new BadInputException("the list has " + listed.size()
                    + " columns; give x,y,z[,mass][,vx,vy,vz], or pairs such as x=px,mass=4 (--columns)");
        }
        Map<Role, String> roles = new EnumMap<>(Role.class);
        IntStream.range(0, listed.size()).forEach(i -> roles.put(order.get(i), listed.get(i)));
        return roles;
    }
}
