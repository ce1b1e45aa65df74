package org.cosmicrim.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Extent;
import org.cosmicrim.field.Hosts;
import org.cosmicrim.field.ReadReport;
import org.cosmicrim.io.table.Column;
import org.cosmicrim.io.table.ColumnChoice;
import org.cosmicrim.io.table.ColumnNames;
import org.cosmicrim.io.table.Selection;
import org.cosmicrim.io.table.Unit;
import org.cosmicrim.io.table.Units;
import org.jspecify.annotations.Nullable;

/** Turns a table of any format into a catalogue in our units, and notes each decision for the user. */
final class CatalogueReader {
    private static final int MAX_LISTED_COLUMN_COUNT = 8;

    /** Fewer rows may lie within 1 Mpc/h of the origin by chance. */
    private static final int MIN_FRACTIONAL_ROW_COUNT = 10;

    /** The notes that a run shows; {@code info} shows the others too. */
    private final List<String> runNotes = new ArrayList<>();

    private @Nullable String massError;

    private final Contents.Rows source;
    private final ReadingChoices choices;
    private final Consumer<String> notes;
    private final Keywords keywords;
    private final Description description;
    private final Selection chosen;
    private final Units units;
    private final HaloColumns.Scales scales;

    CatalogueReader(Contents.Rows source, ReadingChoices choices, Consumer<String> notes) throws IOException {
        this.source = source;
        this.choices = choices;
        this.notes = notes;
        keywords = source.keywords();
        description = keywords.description().atRedshift(choices.redshift());
        Selection found = Selection.of(source.table(), choices.columns());
        Selection.Part mass = found.mass();
        Units ofColumns = new Units(
                unitOf(found.positions()), unitOf(Stream.ofNullable(mass).toList()), unitOf(found.velocities()));
        Units ofFormat = found.countsParticles()
                ? new Units(
                        source.units().length(),
                        CodeUnits.ofParticle(keywords),
                        source.units().velocity())
                : source.units();
        units = choices.units().orElse(ofColumns).orElse(ofFormat).orElse(new Units(keywords.boxUnit(), "", ""));
        boolean knownVelocities =
                units.velocity().isEmpty() || Unit.velocity(units.velocity()).isPresent();
        chosen = new Selection(
                found.positions(),
                knownVelocities ? found.velocities() : List.of(),
                mass,
                found.logMass(),
                found.hierarchy());
        double hubble = description.cosmologyOrDefault().hubble();
        double redshift = description.redshiftOrZero();
        scales = new HaloColumns.Scales(
                units.length().isEmpty() ? 1 : keywords.lengthScale(units.length(), redshift),
                Unit.velocity(units.velocity())
                        .map(unit -> unit.scale(hubble, redshift))
                        .orElse(1.0),
                Unit.mass(units.mass())
                        .map(unit -> unit.scale(hubble, redshift))
                        .orElse(1.0));
    }

    private static String unitOf(List<Selection.Part> parts) {
        List<String> stated = parts.stream()
                .map(part -> part.column().unit())
                .filter(unit -> !unit.isEmpty())
                .toList();
        if (stated.stream()
                        .map(unit -> List.of(Unit.length(unit), Unit.velocity(unit)))
                        .distinct()
                        .count()
                > 1) {
            throw new BadInputException("columns " + Selection.names(parts) + " are in " + String.join(", ", stated)
                    + "; give them one unit");
        }
        return stated.isEmpty() ? "" : stated.get(0);
    }

    Catalogue read() throws IOException {
        HaloColumns halos = load(source.table().mostRows());
        Extent extent = extent(halos);
        noteBox(extent);
        runNotes.add(keywords.describeRedshift(choices.redshift()));
        Catalogue catalogue = halos.toCatalogue(extent, description);
        Hosts hosts = massError != null
                ? null
                : new HaloHierarchy(chosen, halos, this::noteInRuns)
                        .findHosts(catalogue, choices.keepSubhalos())
                        .orElse(null);
        return catalogue.withReport(new ReadReport(hosts, massError, List.copyOf(runNotes)));
    }

    /** Notes what the first rows show, without the checks that need them all. */
    Description preview(int rows) throws IOException {
        load(rows);
        findStatedExtent().ifPresent(this::noteBox);
        return description;
    }

    private void noteInRuns(String note) {
        notes.accept(note);
        runNotes.add(note);
    }

    private void noteBox(Extent extent) {
        noteInRuns(
                "box: " + extent + (choices.side() == null ? keywords.describeOrigin("BOXSIZE") : " (as specified)"));
    }

    private HaloColumns load(long rows) throws IOException {
        boolean usesBoxUnit = !units.length().isEmpty() && units.length().equals(keywords.boxUnit());
        noteInRuns(describeColumn(
                "positions",
                chosen.positions(),
                units.length() + (usesBoxUnit ? keywords.describeOrigin(Keywords.BOX_UNIT) : ""),
                scales.length(),
                Keywords.UNIT));
        notes.accept(describeColumn(
                "velocities", chosen.velocities(), units.velocity(), scales.velocity(), "peculiar km/s"));
        noteInRuns(describeColumn(
                "masses", Stream.ofNullable(chosen.mass()).toList(), units.mass(), scales.mass(), "Msun/h"));
        noteUnusedColumns();
        HaloColumns halos = new HaloColumns(source.table(), chosen, scales, rows);
        notes.accept("rows read: " + halos.count());
        inferLengthUnit(halos);
        removeSubhalos(halos);
        removeDuplicates(halos);
        convertLogMasses(halos);
        notes.accept("first halo: " + halos.describeFirst());
        notes.accept(
                "ranges: x " + halos.measureRange(0) + ", y " + halos.measureRange(1) + ", z " + halos.measureRange(2));
        return halos;
    }

    private void noteUnusedColumns() {
        Selection.Part mass = chosen.mass();
        List<String> names = source.table().columns().stream()
                .filter(column -> ColumnNames.isWeightOrMass(column)
                        && (mass == null || !column.name().equals(mass.column().name())))
                .map(Column::name)
                .toList();
        if (!names.isEmpty()) {
            noteInRuns("unused columns that look like weights or masses: "
                    + Keywords.printable(
                            String.join(", ", names.subList(0, Math.min(names.size(), MAX_LISTED_COLUMN_COUNT))))
                    + (names.size() > MAX_LISTED_COLUMN_COUNT
                            ? " and " + (names.size() - MAX_LISTED_COLUMN_COUNT) + " more"
                            : ""));
        }
    }

    private static String describeColumn(
            String quantity, List<Selection.Part> parts, String unit, double scale, String targetUnit) {
        return quantity + ": "
                + (parts.isEmpty()
                        ? "none"
                        : "column " + Selection.names(parts)
                                + (unit.isEmpty() ? ", with no unit stated" : ", in " + unit)
                                + (scale == 1 ? "" : ", times " + Numbers.brief(scale) + " for " + targetUnit));
    }

    private boolean isAhf() {
        return source.format().startsWith(TextCatalogues.AHF);
    }

    /** Scales positions without a unit that are in kpc/h, or fractions of the box. The catalogue checks that they fit. */
    private void inferLengthUnit(HaloColumns halos) {
        if (!units.length().isEmpty()) {
            return;
        }
        Extent extent = findStatedExtent().orElse(null);
        HaloColumns.CoordinateRange x = halos.measureRange(0);
        // AHF writes kpc/h, but its early versions wrote Mpc/h.
        if (isAhf() && (extent == null || x.getMaxMagnitude() > 1.5 * extent.x())) {
            halos.scalePositions(axis -> 1e-3);
            noteInRuns("positions taken to be in kpc/h, as AHF writes them");
        } else if (extent != null
                && extent.x() >= 10
                && x.getMaxMagnitude() > 100 * extent.x()
                && x.getSpan() > 1.5 * extent.x()) {
            halos.scalePositions(axis -> 1e-3);
            noteInRuns("positions taken to be in kpc/h, since they overflow the box otherwise");
        } else if (extent != null && extent.x() > 2 && areFractional(halos)) {
            halos.scalePositions(extent::side);
            noteInRuns("positions taken to be fractions of the box, since none exceeds 1");
        }
    }

    private static boolean areFractional(HaloColumns halos) {
        return halos.count() >= MIN_FRACTIONAL_ROW_COUNT
                && IntStream.range(0, 3)
                        .mapToObj(halos::measureRange)
                        .allMatch(range ->
                                range.getMaxMagnitude() < 1.05 && range.getSpan() > 0.5 && range.getSpan() < 1.1);
    }

    private void convertLogMasses(HaloColumns halos) {
        boolean inSolarMasses = scales.mass() > 0.1 && scales.mass() < 10 && !chosen.countsParticles();
        if (chosen.logMass() || (inSolarMasses && LogMasses.areInLogRange(halos.getMasses()))) {
            massError = LogMasses.exponentiate(halos, chosen.logMass() ? 1 : scales.mass(), scales.mass());
            noteInRuns("masses taken to be log10");
            Optional.ofNullable(massError).ifPresent(notes);
        }
    }

    private void removeSubhalos(HaloColumns halos) {
        if (!chosen.hierarchy().containsKey(ColumnChoice.Role.PARENT)) {
            notes.accept("subhalos: no parent column");
        } else if (choices.keepSubhalos()) {
            notes.accept("subhalos: kept");
        } else {
            new HaloHierarchy(chosen, halos, this::noteInRuns).removeSubhalos(isAhf());
        }
    }

    private void removeDuplicates(HaloColumns halos) {
        DuplicateRows duplicates = halos.findDuplicates();
        if (duplicates.areCoincidentObjects()) {
            noteInRuns("duplicates: " + duplicates.getCount()
                    + " rows repeat an earlier one, and are kept as objects that share a position");
        } else if (duplicates.getCount() > 0) {
            noteInRuns("duplicates: " + halos.retainRows(row -> !duplicates.isDuplicate(row))
                    + " rows repeat an earlier one, and are dropped");
        }
    }

    /** Returns the user's box, or else the file's. A box in the format's length unit follows a unit that the user gives. */
    private Optional<Extent> findStatedExtent() {
        String boxUnit = keywords.boxUnit();
        boolean followsPositions = !boxUnit.isEmpty()
                && boxUnit.equals(source.units().length())
                && !choices.units().length().isEmpty();
        return choices.boxSize()
                .toExtent()
                .or(() ->
                        keywords.findExtent(followsPositions ? units.length() : boxUnit, description.redshiftOrZero()));
    }

    /** A stated side without a unit is in Mpc/h, unless it is plainly in the positions' unit. */
    private Extent extent(HaloColumns halos) {
        HaloColumns.CoordinateRange x = halos.measureRange(0);
        Extent stated = findStatedExtent()
                .filter(extent -> extent.x() != 1
                        || choices.side() != null
                        || !keywords.boxUnit().isEmpty())
                .orElseThrow(() -> new BadInputException("the box size is not stated, and x runs from " + x
                        + (areFractional(halos) ? ", as fractions of a box do" : "")
                        + "; give the box's side in Mpc/h (--box)"
                        + (units.length().isEmpty() && !isAhf()
                                ? ", and the positions' unit if they are in Mpc or kpc without h (--units)"
                                : "")));
        double scale = scales.length();
        double fill = x.getSpan() / stated.x();
        if (choices.side() != null
                || !keywords.boxUnit().isEmpty()
                || !(Math.abs(Math.log(fill / scale)) < Math.abs(Math.log(fill)))) {
            return stated;
        }
        if (scale > 0.1 && scale < 10 && choices.units().length().isEmpty()) {
            throw new BadInputException("the positions are labelled " + units.length() + " but span the stated box of "
                    + stated + " as they stand; say which unit both are in, with --units Mpc or --units Mpc/h");
        }
        return stated.times(scale);
    }
}
