package org.cosmicrim.io.table;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * {@code width} numbers a row. The unit is empty where none is stated. Columns without names are numbered from 1.
 * {@code key} is the name without its unit, letter case or punctuation.
 */
public record Column(String name, int width, String unit, String key) {
    private static final Pattern INDEX = Pattern.compile("^\\d+:|\\(\\d+\\)$");
    private static final Pattern WITH_UNIT = Pattern.compile(
            "(?i)(.+?)\\s*(?:/?[(\\[](?=[^)\\]]*(?:pc|m.?s[uo]|solmass|m ?/ ?s|km|dex))|[_ /](?=[cp]?[kmg]pc|msun|km[_/]?s))(.*)");

    public Column(String name, int width, String unit) {
        this(name, width, unit, key(removeUnit(name)));
    }

    private static String removeUnit(String name) {
        Matcher parts = WITH_UNIT.matcher(name);
        return parts.matches() ? parts.group(1) : name;
    }

    /** From a heading that may hold an index or a unit, such as {@code x(17)}, {@code x [Mpc/h]} or {@code x_kpc}. */
    public static Column headed(String heading, int width, String unit) {
        String name = INDEX.matcher(heading.strip()).replaceAll("");
        Matcher parts = WITH_UNIT.matcher(name);
        return new Column(
                name,
                width,
                unit.isBlank() && parts.matches() ? parts.group(2).replaceFirst("[)\\]]$", "") : unit.strip());
    }

    public static String key(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d]", "");
    }

    boolean isNumbered() {
        return name.matches("\\d+");
    }
}
