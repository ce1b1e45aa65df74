package org.cosmicrim.io.table;

import java.io.IOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Words;
import org.cosmicrim.io.table.ColumnChoice.Role;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a table that describe halos. Positions are three parts, and velocities three or none. {@code hierarchy}
 * has the columns that relate a row to its host.
 */
public record Selection(
        List<Part> positions,
        List<Part> velocities,
        @Nullable Part mass,
        boolean logMass,
        Map<Role, Part> hierarchy) {
    /** Halo masses in Msun/h are above this, and positions and velocities below. */
    private static final double LEAST_MASS = 1e7;

    /** One component of a column. */
    public record Part(Column column, int component) {
        public Table.Target into(Table.Sink sink) {
            return new Table.Target(column.name(), component, sink);
        }
    }

    public static Selection of(Table table, ColumnChoice choice) throws IOException {
        List<Column> columns = table.columns().stream()
                .filter(column -> !column.name().isEmpty())
                .toList();
        if (columns.isEmpty()) {
            throw new BadInputException("the file has no rows of numbers; give a table of halos, or a volume");
        }
        boolean nameless = columns.stream().allMatch(Column::isNumbered);
        if (nameless && choice.equals(ColumnChoice.AUTOMATIC)) {
            return new Finder(
                            columns,
                            ColumnChoice.parse(usualOrder(table, columns)).roles(columns))
                    .selection();
        }
        if (nameless && choice.listed().stream().anyMatch(name -> !name.matches("\\d+"))) {
            return ofNamed(columns, choice.listed());
        }
        return new Finder(nameless ? columns : table.columns(), choice.roles(columns)).selection();
    }

    /** Without names, only the plainest layouts are clear. The mass is known by its size. */
    private static String usualOrder(Table table, List<Column> columns) throws IOException {
        double[] first = new double[Math.min(7, columns.size())];
        table.read(
                IntStream.range(0, first.length)
                        .mapToObj(i -> new Part(columns.get(i), 0).into((row, value) -> first[i] = value))
                        .toList(),
                1);
        String sizes = Arrays.stream(first)
                .mapToObj(value -> value > LEAST_MASS ? "M" : "-")
                .collect(Collectors.joining());
        return switch (columns.size() > first.length ? "" : sizes) {
            case "---" -> "1,2,3";
            case "---M" -> "1,2,3,4";
            case "M---" -> "2,3,4,1";
            case "---M---" -> "1,2,3,4,5,6,7";
            case "------M" -> "1,2,3,7,4,5,6";
            default ->
                throw new BadInputException("the table has " + columns.size()
                        + " columns and no header; say which are which, such as --columns x=1,y=2,z=3,mass=4");
        };
    }

    /** For a table without a header, a list of names stands in for one. */
    private static Selection ofNamed(List<Column> columns, List<String> names) {
        if (names.size() > columns.size()) {
            throw new BadInputException("the list names " + names.size() + " columns and the table has "
                    + columns.size() + "; check the list (--columns)");
        }
        List<Column> named =
                names.stream().map(name -> Column.headed(name, 1, "")).toList();
        Selection found = new Finder(named, Map.of()).selection();
        UnaryOperator<Part> stored = part -> new Part(
                new Column(
                        columns.get(named.indexOf(part.column())).name(),
                        1,
                        part.column().unit()),
                0);
        return new Selection(
                found.positions.stream().map(stored).toList(),
                found.velocities.stream().map(stored).toList(),
                found.mass == null ? null : stored.apply(found.mass),
                found.logMass,
                found.hierarchy.entrySet().stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, entry -> stored.apply(entry.getValue()))));
    }

    /** Whether the mass column counts particles. */
    public boolean countsParticles() {
        return mass != null
                && ColumnNames.find(List.of(mass.column()), ColumnNames.COUNTS, 1)
                        .isPresent();
    }

    public static String names(List<Part> parts) {
        return parts.stream().map(part -> part.column().name()).distinct().collect(Collectors.joining(", "));
    }

    private record Finder(List<Column> columns, Map<Role, String> given) {
        Selection selection() {
            List<Part> positions = vector(
                    Role.POS, List.of(Role.X, Role.Y, Role.Z), ColumnNames.POSITIONS, ColumnNames.POSITION_COMPONENTS);
            boolean named = given.containsKey(Role.POS) || given.containsKey(Role.X);
            if (!named && ColumnNames.hasSkyCoordinates(columns)) {
                throw new BadInputException("the table holds sky coordinates (columns " + listing()
                        + "), so z is a redshift or this is a light cone;"
                        + " give comoving x, y and z in a periodic box, and name them if it has those too (--columns)");
            }
            if (positions.isEmpty()) {
                throw new BadInputException("the table has columns " + listing()
                        + "; give positions as X, Y and Z, or name them, such as --columns x=NAME,y=NAME,z=NAME");
            }
            Role massRole = given.containsKey(Role.LOGMASS) ? Role.LOGMASS : Role.MASS;
            Optional<Column> mass = column(
                    massRole,
                    1,
                    () -> ColumnNames.find(columns, ColumnNames.MASSES, 1)
                            .or(() -> ColumnNames.find(columns, ColumnNames.COUNTS, 1)));
            return new Selection(
                    positions,
                    vector(
                            Role.VEL,
                            List.of(Role.VX, Role.VY, Role.VZ),
                            ColumnNames.VELOCITIES,
                            ColumnNames.VELOCITY_COMPONENTS),
                    mass.map(column -> new Part(column, 0)).orElse(null),
                    massRole == Role.LOGMASS
                            || mass.filter(column -> (column.name() + column.unit()).matches("(?is)lg.*|.*(log|dex).*"))
                                    .isPresent(),
                    findHierarchy(mass.isPresent()));
        }

        /** Only the parent matters without masses, since every row then counts as one tracer. */
        private Map<Role, Part> findHierarchy(boolean hasMasses) {
            Map<Role, Part> parts = new EnumMap<>(Role.class);
            ColumnNames.HIERARCHY.forEach((role, patterns) -> {
                if (hasMasses || role == Role.PARENT) {
                    column(
                                    role,
                                    1,
                                    () -> ColumnNames.find(columns, patterns, 1)
                                            .filter(column -> role == Role.PARENT || hasUniqueName(column)))
                            .ifPresent(column -> parts.put(role, new Part(column, 0)));
                }
            });
            return parts;
        }

        private boolean hasUniqueName(Column column) {
            return columns.stream()
                            .filter(other -> other.name().equals(column.name()))
                            .count()
                    == 1;
        }

        /** All three components have one prefix, so that x and y are never combined with halo_z. */
        private List<Part> vector(Role whole, List<Role> axes, List<String> names, List<String> components) {
            return ColumnNames.PREFIXES.stream()
                    .map(prefix -> findVector(prefix, whole, axes, names, components))
                    .filter(parts -> !parts.isEmpty())
                    .findFirst()
                    .orElse(List.of());
        }

        private List<Part> findVector(
                String prefix, Role whole, List<Role> axes, List<String> names, List<String> components) {
            if (!given.containsKey(whole)) {
                List<Part> parts = IntStream.range(0, 3)
                        .mapToObj(axis -> column(
                                axes.get(axis),
                                1,
                                () -> ColumnNames.component(columns, prefix, components, names, axis)))
                        .flatMap(Optional::stream)
                        .map(column -> new Part(column, 0))
                        .toList();
                if (parts.size() == 3 && Set.copyOf(parts).size() < 3) {
                    throw new BadInputException(
                            "one column is given for two axes; name three different ones (--columns)");
                }
                if (parts.size() == 3 || axes.stream().anyMatch(given::containsKey)) {
                    return parts.size() == 3 ? parts : List.of();
                }
            }
            return column(whole, 3, () -> ColumnNames.find(columns, prefix, names, 3))
                    .map(column -> IntStream.range(0, 3)
                            .mapToObj(axis -> new Part(column, axis))
                            .toList())
                    .orElse(List.of());
        }

        private Optional<Column> column(Role role, int width, Supplier<Optional<Column>> usual) {
            String name = given.get(role);
            Optional<Column> found = name == null
                    ? usual.get()
                    : name.equalsIgnoreCase("none") ? Optional.empty() : Optional.of(named(name));
            found.ifPresent(column -> {
                if (column.width() != width) {
                    throw new BadInputException("column " + column.name() + " has " + column.width()
                            + " numbers a row and " + Words.of(role) + " takes " + width
                            + "; name vectors with pos= and vel= (--columns)");
                }
                if (!hasUniqueName(column)) {
                    throw new BadInputException("two columns are named " + column.name() + "; rename one");
                }
            });
            return found;
        }

        private Column named(String name) {
            int number = name.matches("\\d{1,6}") ? Integer.parseInt(name) : 0;
            return Stream.concat(
                            columns.stream().filter(column -> column.name().equals(name)),
                            columns.stream().filter(column -> ColumnChoice.names(name, column)))
                    .findFirst()
                    .or(() -> number > 0 ? columns.stream().skip(number - 1L).findFirst() : Optional.empty())
                    .orElseThrow(
                            () -> new BadInputException("there is no column '" + name + "'; choose from " + listing()));
        }

        private String listing() {
            return columns.stream()
                    .limit(60)
                    .map(Column::name)
                    .collect(Collectors.joining(", "))
                    .replaceAll("\\p{Cc}", "?");
        }
    }
}
