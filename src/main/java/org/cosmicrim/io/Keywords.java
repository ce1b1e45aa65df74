package org.cosmicrim.io;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Installation;
import org.cosmicrim.Numbers;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Content;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Distortion;
import org.cosmicrim.field.Extent;
import org.cosmicrim.field.Gravity;
import org.cosmicrim.field.ModelParameters;
import org.cosmicrim.field.Volume;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.io.table.Unit;
import org.jspecify.annotations.Nullable;

/**
 * The keywords that describe data, in a FITS header or, one a line, in the info text of a TIFF or an ImageJ image.
 * docs/files.md lists them.
 */
public final class Keywords {
    public static final String UNIT = "Mpc/h";

    /** The unit of the BOXSIZE keywords, where another program's header gives one. */
    static final String BOX_UNIT = "BOXUNIT";

    private static final Pattern LINE = Pattern.compile("([A-Z0-9_]{1,8}) *= *(?:'([^']*)'|([^/]*)).*");
    private static final List<String> COSMOLOGY_KEYS = List.of("OMEGA_M", "OMEGA_B", "HUBBLE", "N_S", "SIGMA8");
    private static final String HISTORY = "HISTORY ";

    private final Map<String, Object> values = new LinkedHashMap<>();
    private final List<String> history = new ArrayList<>();

    /** By keyword, the basis of each value that the file does not state. */
    private final Map<String, String> inferences = new HashMap<>();

    public static Keywords parse(String text) {
        Keywords keywords = new Keywords();
        text.lines().forEach(line -> {
            Matcher card = LINE.matcher(line);
            if (line.startsWith(HISTORY)) {
                keywords.addHistory(line.substring(HISTORY.length()).stripTrailing());
            } else if (card.matches()) {
                keywords.values.put(
                        card.group(1),
                        Objects.requireNonNullElse(card.group(2), card.group(3)).strip());
            }
        });
        return keywords;
    }

    public static Keywords of(Volume volume) {
        Keywords keywords = new Keywords();
        Map<String, Object> values = keywords.values;
        Box box = volume.box();
        keywords.putSides(box.extent());
        for (int axis = 0; axis < 3; axis++) {
            values.put("CTYPE" + (axis + 1), "XYZ".substring(axis, axis + 1));
            values.put("CUNIT" + (axis + 1), UNIT);
            values.put("CDELT" + (axis + 1), box.cellSize());
            values.put("CRPIX" + (axis + 1), 1.0);
            values.put("CRVAL" + (axis + 1), 0.0);
        }
        return keywords.with(volume.description());
    }

    static Keywords of(Catalogue catalogue) {
        Keywords keywords = new Keywords();
        keywords.putSides(catalogue.extent());
        return keywords.with(catalogue.description());
    }

    private void putSides(Extent extent) {
        values.put("BOXSIZE", extent.x());
        for (int axis = 1; axis < 3; axis++) {
            if (extent.side(axis) != extent.x()) {
                values.put("BOXSIZE" + "XYZ".charAt(axis), extent.side(axis));
            }
        }
    }

    private Keywords with(Description description) {
        Cosmology cosmology = description.cosmologyOrDefault();
        values.put("REDSHIFT", description.redshiftOrZero());
        values.put("OMEGA_M", cosmology.omegaMatter());
        values.put("OMEGA_B", cosmology.omegaBaryon());
        values.put("HUBBLE", cosmology.hubble());
        values.put("N_S", cosmology.spectralIndex());
        values.put("SIGMA8", cosmology.sigma8());
        Optional.ofNullable(description.content()).ifPresent(content -> values.put("FIELD", content.name()));
        Optional.ofNullable(description.weighting()).ifPresent(weighting -> values.put("WEIGHT", weighting.name()));
        Optional.ofNullable(description.numberDensity()).ifPresent(density -> values.put("NBAR", density));
        Optional.ofNullable(description.distortion().lineOfSight())
                .ifPresent(axis -> values.put("RSD_AXIS", axis.name()));
        if (description.distortion().massScatter() > 0) {
            values.put("MSCATTER", description.distortion().massScatter());
        }
        Optional.ofNullable(description.parameters()).ifPresent(parameters -> {
            values.put("B1", parameters.b1());
            values.put("B2", parameters.b2());
            values.put("NOISE", parameters.noise());
            values.put("GRAVITY", parameters.gravity().toString().toUpperCase(Locale.ROOT));
        });
        values.put("CREATOR", "CosmicRIM " + Installation.version());
        description.history().forEach(step -> history.add(printable(step)));
        return this;
    }

    /** Escapes whatever a FITS card cannot hold, so that a file's name can never start a line of its own. */
    static String printable(String text) {
        return text.chars()
                .mapToObj(c -> c >= ' ' && c <= '~' ? Character.toString(c) : String.format("\\u%04x", c))
                .collect(Collectors.joining());
    }

    /** Whether a unit is a spelling of Mpc/h. */
    public static boolean isComoving(String unit) {
        return Unit.length(unit).equals(Optional.of(new Unit(1, 0, 0)));
    }

    /** Strings and doubles, by keyword. */
    Map<String, Object> values() {
        return values;
    }

    public List<String> history() {
        return history;
    }

    public @Nullable Content content() {
        return choice("FIELD", Content.values());
    }

    /** A card that ends in & goes on in the next. */
    void addHistory(String card) {
        String text = card.startsWith(" ") ? card.substring(1) : card;
        int last = history.size() - 1;
        if (last >= 0 && history.get(last).endsWith("&")) {
            history.set(last, history.get(last).replaceFirst("&$", "") + text);
        } else {
            history.add(text);
        }
    }

    boolean isOurs() {
        return String.valueOf(values.get("CREATOR")).startsWith("CosmicRIM");
    }

    public String toText() {
        StringBuilder text = new StringBuilder();
        values.forEach((key, value) ->
                text.append(key + " = " + (value instanceof String ? "'" + value + "'" : value) + "\n"));
        history.forEach(step -> text.append(HISTORY + step + "\n"));
        return text.toString();
    }

    public Description description() {
        Cosmology fallback = Cosmology.DEFAULT;
        Cosmology cosmology = COSMOLOGY_KEYS.stream().noneMatch(values::containsKey)
                ? null
                : new Cosmology(
                        number("OMEGA_M").orElse(fallback.omegaMatter()),
                        number("OMEGA_B").orElse(fallback.omegaBaryon()),
                        number("HUBBLE").orElse(fallback.hubble()),
                        number("N_S").orElse(fallback.spectralIndex()),
                        number("SIGMA8").orElse(fallback.sigma8()));
        Content content = content();
        ModelParameters parameters = content == Content.MODEL && values.containsKey("B1")
                ? new ModelParameters(
                        number("B1").orElse(0.0),
                        number("B2").orElse(0.0),
                        number("NOISE").orElse(0.0),
                        gravity())
                : null;
        return new Description(
                content,
                number("REDSHIFT").orElse(null),
                cosmology,
                choice("WEIGHT", Weighting.values()),
                number("NBAR").orElse(null),
                new Distortion(
                        choice("RSD_AXIS", Axis.values()), number("MSCATTER").orElse(0.0)),
                parameters,
                history);
    }

    private Gravity gravity() {
        String stated = values.getOrDefault("GRAVITY", Gravity.LPT2).toString();
        return Arrays.stream(Gravity.values())
                .filter(gravity -> gravity.toString().equalsIgnoreCase(stated))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "GRAVITY is '" + stated + "'; make it one of " + Arrays.toString(Gravity.values())));
    }

    /** Returns the stated box, whose sides are in {@code unit}, or in Mpc/h if that is empty. */
    Optional<Extent> findExtent(String unit, double redshift) {
        return number("BOXSIZE")
                .map(x -> new Extent(
                        x, number("BOXSIZEY").orElse(x), number("BOXSIZEZ").orElse(x)))
                .map(stated -> unit.isEmpty() ? stated : stated.times(lengthScale(unit, redshift)));
    }

    /** Sets a value that the file does not state. {@code basis} completes "not stated: ". */
    void putInferred(String key, Object value, String basis) {
        values.put(key, value);
        inferences.put(key, basis);
    }

    /** Returns the remark that follows a value in a note; empty if the file states the value. */
    String describeOrigin(String key) {
        return inferences.containsKey(key)
                ? " (not stated: " + inferences.get(key) + ")"
                : values.containsKey(key) ? "" : " (not stated)";
    }

    String describeRedshift(@Nullable Double specified) {
        return "redshift: " + Numbers.brief(description().atRedshift(specified).redshiftOrZero())
                + (specified == null ? describeOrigin("REDSHIFT") : " (as specified)");
    }

    /** Names the parameters that are defaults, and the stated ones that flat LCDM cannot represent. */
    String describeCosmology() {
        List<String> defaults =
                COSMOLOGY_KEYS.stream().filter(key -> !values.containsKey(key)).toList();
        String origin = defaults.isEmpty()
                ? ""
                : defaults.equals(COSMOLOGY_KEYS)
                        ? " (not stated)"
                        : " (not stated: " + String.join(", ", defaults) + ")";
        return "cosmology: " + description().cosmologyOrDefault() + origin
                + Aliases.first(this, "w0", "wofde")
                        .filter(w -> w != -1)
                        .map(w -> "; the stated w0 = " + Numbers.brief(w) + " is taken as -1")
                        .orElse("");
    }

    String boxUnit() {
        return values.getOrDefault(BOX_UNIT, "").toString();
    }

    /** How many comoving Mpc/h a unit is. A default h would give a box of the wrong size, so none is taken. */
    double lengthScale(String name, double redshift) {
        Unit unit = Unit.length(name)
                .orElseThrow(() -> new BadInputException("the positions are in '" + name
                        + "', which is no length; give comoving positions in a periodic box, or their unit (--units)"));
        if (unit.hubblePower() != 0 && number("HUBBLE").isEmpty()) {
            throw new BadInputException("lengths are in " + name + " and the file states no h; give their unit with it,"
                    + " such as --units '" + Numbers.brief(0.6774 * unit.factor())
                    + (unit.expansionPower() == 0 ? "" : " physical")
                    + " Mpc/h' for h = 0.6774, or --units Mpc/h if the label only lacks the h");
        }
        return unit.scale(number("HUBBLE").orElse(1.0), redshift);
    }

    /** A volume's box. A side along x given by the user takes the place of what is stated. */
    public Box box(Grid grid, @Nullable Double side) {
        if (side != null) {
            return new Box(grid, side / grid.nx());
        }
        List<Double> cells = new ArrayList<>();
        Optional<Extent> stated = findExtent(boxUnit(), number("REDSHIFT").orElse(0.0));
        for (int axis = 0; axis < 3; axis++) {
            if (isComoving(String.valueOf(values.get("CUNIT" + (axis + 1))))) {
                number("CDELT" + (axis + 1)).ifPresent(cells::add);
            }
            if (stated.isPresent()) {
                cells.add(stated.get().side(axis) / grid.side(axis));
            }
        }
        double cell = cells.stream().findFirst().orElseThrow(Keywords::noBox);
        if (cells.stream().anyMatch(other -> Math.abs(other / cell - 1) > 1e-4)) {
            throw new BadInputException(
                    "the stated box and voxel sizes give cells from " + Numbers.brief(Collections.min(cells))
                            + " to " + Numbers.brief(Collections.max(cells)) + " Mpc/h on this " + grid
                            + " grid; give a whole periodic box of cubic cells, or its side along x (--box)");
        }
        return new Box(grid, cell);
    }

    /** Takes the voxel sizes from an image's calibration, which the user may have changed since it was read. */
    void calibrate(double... voxelSizes) {
        for (int axis = 0; axis < voxelSizes.length; axis++) {
            values.put("CUNIT" + (axis + 1), UNIT);
            values.put("CDELT" + (axis + 1), voxelSizes[axis]);
        }
    }

    Optional<Double> number(String key) {
        Optional<String> text =
                Optional.ofNullable(values.get(key)).map(String::valueOf).filter(value -> !value.isEmpty());
        try {
            return text.map(value -> Double.valueOf(value.replace('D', 'E')));
        } catch (NumberFormatException e) {
            throw new BadInputException(key + " is '" + text.orElseThrow() + "'; make it a plain number", e);
        }
    }

    /** Other programs use these keywords for other things, so an unknown value counts as none. */
    private <E extends Enum<E>> @Nullable E choice(String key, E[] choices) {
        String value = String.valueOf(values.get(key));
        return Arrays.stream(choices)
                .filter(choice -> choice.name().equalsIgnoreCase(value))
                .findFirst()
                .orElse(null);
    }

    private static BadInputException noBox() {
        return new BadInputException("the box size is not stated; give its side in Mpc/h (--box)");
    }
}
