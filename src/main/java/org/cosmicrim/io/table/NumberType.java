package org.cosmicrim.io.table;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a number is stored. The kind is NumPy's: f for floating point, i for signed and u for unsigned integers, and b
 * for booleans. L is a FITS logical, which is stored as the letter T or F.
 */
public record NumberType(char kind, int bytes, ByteOrder order) {
    private static final Pattern NUMPY = Pattern.compile("([<>=|]?)(f[48]|[iu][1248]|b1)");

    public static final NumberType FITS_LOGICAL = new NumberType('L', 1, ByteOrder.BIG_ENDIAN);

    /** From a NumPy type such as {@code <f4}; empty unless it is a real number of a usual size. */
    public static Optional<NumberType> parse(String type) {
        Matcher parts = NUMPY.matcher(type);
        return parts.matches()
                ? Optional.of(new NumberType(
                        parts.group(2).charAt(0),
                        parts.group(2).charAt(1) - '0',
                        parts.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN))
                : Optional.empty();
    }

    public double get(ByteBuffer buffer, int at) {
        buffer.order(order);
        if (kind == 'L') {
            return buffer.get(at) == 'T' ? 1 : 0;
        }
        if (kind == 'f') {
            return bytes == 4 ? buffer.getFloat(at) : buffer.getDouble(at);
        }
        long signed =
                switch (bytes) {
                    case 1 -> buffer.get(at);
                    case 2 -> buffer.getShort(at);
                    case 4 -> buffer.getInt(at);
                    default -> buffer.getLong(at);
                };
        return kind == 'u' && signed < 0 ? Math.scalb(1.0, 8 * bytes) + (double) signed : (double) signed;
    }
}
