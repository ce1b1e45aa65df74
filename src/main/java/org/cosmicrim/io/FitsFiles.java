package org.cosmicrim.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import nom.tam.fits.BasicHDU;
import nom.tam.fits.Fits;
import nom.tam.fits.FitsException;
import nom.tam.fits.Header;
import nom.tam.fits.HeaderCard;
import nom.tam.fits.ImageHDU;
import nom.tam.fits.TableHDU;
import nom.tam.image.compression.hdu.CompressedImageHDU;
import nom.tam.util.ArrayFuncs;
import nom.tam.util.FitsOutputStream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.table.Units;
import org.jspecify.annotations.Nullable;

/** FITS cubes, with x along NAXIS1, and the way into FITS tables. */
final class FitsFiles {
    /** Readers trim each card, so the next one must not start with a space. */
    private static final Pattern CARD_OF_TEXT = Pattern.compile(".{1,68}(?! )|.{1,68}");

    private FitsFiles() {}

    /** The extension named, else the first cube or table of positions, else the first table. */
    static Contents read(Path file, ReadingChoices choices) throws IOException {
        try (Fits fits = new Fits(file.toFile())) {
            if (fits.getHDU(0) == null) {
                throw new BadInputException(
                        "this is not a FITS file; give a FITS table or cube, or mend the name's ending");
            }
            String named = choices.dataset();
            String found = named == null ? "no data" : "no data in an extension '" + named + "'";
            List<Contents> others = new ArrayList<>();
            int index = 0;
            for (BasicHDU<?> hdu = fits.getHDU(0); hdu != null; hdu = fits.readHDU(), index++) {
                String name = hdu.getHeader().getStringValue("EXTNAME", "");
                if (named != null && !named.equalsIgnoreCase(name) && !named.equals(String.valueOf(index))) {
                    continue;
                }
                BasicHDU<?> plain = hdu instanceof CompressedImageHDU compressed ? compressed.asImageHDU() : hdu;
                Keywords keywords = Aliases.completed(keywords(fits.getPrimaryHeader(), plain.getHeader()));
                if (plain instanceof TableHDU<?> table) {
                    Contents.Rows rows = new Contents.Rows(
                            "FITS table, extension " + index, new FitsColumns(file, table), keywords, Units.UNKNOWN);
                    if (choices.columns().findsPositions(rows.table().columns())) {
                        return rows;
                    }
                    others.add(rows);
                }
                int[] axes = plain instanceof ImageHDU ? plain.getAxes() : null;
                if (axes != null
                        && axes.length >= 3
                        && Arrays.stream(axes, 0, axes.length - 3).allMatch(n -> n == 1)) {
                    return new Contents.Cube("FITS cube", cube(plain, axes, keywords, choices.side()), keywords);
                }
                found = axes == null ? found : "a " + axes.length + "D image";
            }
            if (!others.isEmpty()) {
                return others.get(0);
            }
            throw new BadInputException(
                    "the file holds " + found + ", or is cut short; give a 3D cube or a table of halos");
        }
    }

    /** Returns the keywords of the unit that holds data, or empty if the file has further extensions. */
    static Optional<Keywords> readSoleUnitKeywords(Path file) throws IOException {
        try (Fits fits = new Fits(file.toFile())) {
            int index = fits.getHDU(0).getHeader().getIntValue("NAXIS") == 0 ? 1 : 0;
            BasicHDU<?> unit = fits.getHDU(index);
            // Measured by size, since a file that is cut short is still ours.
            return Files.size(file) > unit.getFileOffset() + unit.getSize()
                    ? Optional.empty()
                    : Optional.of(keywords(unit.getHeader()));
        }
    }

    /** A later header's keywords take the place of an earlier one's. */
    private static Keywords keywords(Header... headers) {
        Keywords keywords = new Keywords();
        Arrays.stream(headers)
                .distinct()
                .forEach(header -> header.iterator().forEachRemaining(card -> {
                    if (card.getKey().equals("HISTORY")) {
                        keywords.addHistory(Objects.requireNonNullElse(card.getComment(), ""));
                    } else if (card.getValue() != null) {
                        keywords.values().put(card.getKey(), card.getValue().strip());
                    }
                }));
        return keywords;
    }

    private static Volume cube(BasicHDU<?> image, int[] axes, Keywords keywords, @Nullable Double side) {
        int last = axes.length - 1;
        Box box = keywords.box(Box.checkedGrid(axes[last], axes[last - 1], axes[last - 2]), side);
        FileAccess.checkMemory(3L * box.grid().cells() * Float.BYTES, "its " + box.grid() + " cells");
        IntToDoubleFunction stored = numbers(ArrayFuncs.flatten(image.getKernel()));
        DoubleUnaryOperator physical = scaling(image.getHeader(), "BSCALE", "BZERO", "BLANK");
        float[] values = new float[box.grid().cells()];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) physical.applyAsDouble(stored.applyAsDouble(i));
        }
        return new Volume(values, box, keywords.description());
    }

    /** Converts stored numbers to physical ones, with NaN for the blank value. */
    static DoubleUnaryOperator scaling(Header header, String scaleKey, String zeroKey, String blankKey) {
        double scale = header.getDoubleValue(scaleKey, 1);
        double zero = header.getDoubleValue(zeroKey, 0);
        double blank = header.getDoubleValue(blankKey, Double.NaN);
        return value -> value == blank ? Double.NaN : value * scale + zero;
    }

    /** The elements of a flat array of any numeric type. */
    static IntToDoubleFunction numbers(Object stored) {
        if (stored instanceof float[] floats) {
            return i -> floats[i];
        }
        if (stored instanceof boolean[] booleans) {
            return i -> booleans[i] ? 1 : 0;
        }
        if (stored instanceof short[] shorts) {
            return i -> shorts[i];
        }
        if (stored instanceof byte[] bytes) {
            return i -> Byte.toUnsignedInt(bytes[i]);
        }
        double[] doubles = (double[]) ArrayFuncs.convertArray(stored, double.class, true);
        return i -> doubles[i];
    }

    static void write(Volume volume, OutputStream stream) throws IOException {
        Grid grid = volume.box().grid();
        BasicHDU<?> image = Fits.makeHDU(ArrayFuncs.curl(volume.values(), grid.nz(), grid.ny(), grid.nx()));
        write(Keywords.of(volume), List.of(image), stream);
    }

    /** The keywords go into the last unit's header. */
    static void write(Keywords keywords, List<BasicHDU<?>> units, OutputStream stream) throws IOException {
        Header header = units.get(units.size() - 1).getHeader();
        units.get(0)
                .getHeader()
                .getCard("SIMPLE")
                .setComment(""); // it holds the time, and equal results should be equal files
        header.seekTail();

        keywords.values()
                .forEach((key, value) -> header.addLine(
                        value instanceof Double number
                                ? new HeaderCard(key, number)
                                : new HeaderCard(key, value.toString(), (String) null)));
        for (String step : keywords.history()) {
            CARD_OF_TEXT
                    .matcher(step)
                    .results()
                    .forEach(piece -> header.insertHistory(piece.group() + (piece.end() < step.length() ? "&" : "")));
        }
        try (Fits fits = new Fits()) {
            units.forEach(fits::addHDU);
            FitsOutputStream output = new FitsOutputStream(stream);
            fits.write(output);
            output.flush();
        } catch (FitsException e) { // the library's report of a write error, which lacks the cause
            throw new IOException(e);
        }
    }
}
