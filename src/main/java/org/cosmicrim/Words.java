package org.cosmicrim;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Choices as users read and type them. */
public final class Words {
    private Words() {}

    /** The choice that is typed so, in any letter case. */
    public static <E extends Enum<E>> Optional<E> choice(Class<E> type, String word) {
        return Arrays.stream(type.getEnumConstants())
                .filter(choice -> choice.name().equalsIgnoreCase(word))
                .findFirst();
    }

    public static String of(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
    }
}
