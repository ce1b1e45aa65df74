package org.cosmicrim;

import java.math.BigDecimal;
import java.math.MathContext;

/** Numbers as they appear in messages, whatever the locale. */
public final class Numbers {
    private static final MathContext FOUR_DIGITS = new MathContext(4);

    private Numbers() {}

    public static String brief(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        BigDecimal rounded = new BigDecimal(value, FOUR_DIGITS).stripTrailingZeros();
        return Math.abs(value) < 1e7 && Math.abs(value) > 1e-6 ? rounded.toPlainString() : rounded.toString();
    }
}
