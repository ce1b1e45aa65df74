package org.cosmicrim.command;

import java.io.File;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import net.imglib2.RandomAccessibleInterval;
import org.cosmicrim.BadInputException;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.plugin.Parameter;
import org.scijava.service.Service;
import org.scijava.util.ClassUtils;
import org.scijava.util.Types;

/** One input of a command, as its {@code @Parameter} declares it, with its value to and from text. */
public final class Setting {
    public enum Kind {
        IMAGE,
        FILE,
        CHOICE,
        TEXT,
        FLAG,
        NUMBER,
        WHOLE_NUMBER
    }

    /** The attribute of a parameter that a dialog shows only when asked for more. */
    static final String ADVANCED = "advanced";

    private static final ClassValue<List<Setting>> DECLARED = new ClassValue<>() {
        @Override
        protected List<Setting> computeValue(Class<?> command) {
            Comparator<Setting> requiredFirstEngineLast = Comparator.<Setting, Boolean>comparing(
                            setting -> !setting.isRequired())
                    .thenComparing(setting -> setting.field.getDeclaringClass() == EngineCommand.class)
                    .thenComparing(Setting::isAdvanced)
                    .thenComparing(setting -> setting.kind() == Kind.FLAG);
            return ClassUtils.getAnnotatedFields(command, Parameter.class).stream()
                    .filter(field -> !Service.class.isAssignableFrom(field.getType()))
                    .map(Setting::new)
                    .filter(setting -> setting.parameter.type() == ItemIO.INPUT)
                    .sorted(requiredFirstEngineLast)
                    .toList();
        }
    };

    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");

    private final Field field;
    private final Parameter parameter;

    private Setting(Field field) {
        this.field = field;
        parameter = field.getAnnotation(Parameter.class);
    }

    public static List<Setting> of(Class<? extends CosmicCommand> command) {
        return DECLARED.get(command);
    }

    /** The name in a script. */
    public String name() {
        return field.getName();
    }

    /** The name in a macro, spelt as on the command line: holdOut is hold-out. */
    public String key() {
        return name().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
    }

    public String label() {
        return parameter.label();
    }

    public String description() {
        return parameter.description();
    }

    public List<String> choices() {
        return List.of(parameter.choices());
    }

    /** One of {@link FileWidget}'s styles. */
    public String style() {
        return parameter.style();
    }

    public boolean isRequired() {
        return parameter.required();
    }

    public boolean isAdvanced() {
        return Arrays.stream(parameter.attrs())
                .anyMatch(attribute -> attribute.name().equals(ADVANCED));
    }

    public Kind kind() {
        Class<?> type = Types.box(field.getType());
        return type == RandomAccessibleInterval.class
                ? Kind.IMAGE
                : type == File.class
                        ? Kind.FILE
                        : type == String.class
                                ? (choices().isEmpty() ? Kind.TEXT : Kind.CHOICE)
                                : type == Boolean.class
                                        ? Kind.FLAG
                                        : type == Double.class ? Kind.NUMBER : Kind.WHOLE_NUMBER;
    }

    /** The command's value, and blank for none. */
    public String text(CosmicCommand command) {
        return format(ClassUtils.getValue(field, command));
    }

    public static String format(@Nullable Object value) {
        return value instanceof Double number
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : Objects.toString(value, "");
    }

    /** Blank text leaves the default. {@code images} finds an image by its title. */
    public void set(CosmicCommand command, String text, Function<String, DescribedImage> images) {
        if (text.isBlank()) {
            return;
        }
        Object value =
                switch (kind()) {
                    case IMAGE -> images.apply(text);
                    case FILE -> file(text);
                    case CHOICE, TEXT -> text;
                    case FLAG -> flag(text);
                    case NUMBER -> Double.valueOf(number(text).doubleValue());
                    case WHOLE_NUMBER -> wholeNumber(text);
                };
        ClassUtils.setValue(field, command, value);
    }

    void check(CosmicCommand command) {
        Object value = ClassUtils.getValue(field, command);
        if (value == null && isRequired()) {
            throw new BadInputException(
                    key() + " is missing; give " + (kind() == Kind.IMAGE ? "an open image" : "a path"));
        }
        if (kind() == Kind.CHOICE && choices().stream().noneMatch(String.valueOf(value)::equalsIgnoreCase)) {
            throw refusal(String.valueOf(value), "one of " + String.join(", ", choices()));
        }
    }

    private File file(String text) {
        try {
            return Path.of(text).toFile();
        } catch (InvalidPathException e) {
            throw refusal(text, "a path (" + e.getReason() + ")");
        }
    }

    private Boolean flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true; // the macro language writes its booleans as numbers
            case "false", "0" -> false;
            default -> throw refusal(text, "true or false");
        };
    }

    private Double number(String text) {
        if (!DECIMAL.matcher(text.strip()).matches() || !Double.isFinite(Double.parseDouble(text))) {
            throw refusal(text, "a number, with a point for decimals");
        }
        return Double.valueOf(text);
    }

    private Object wholeNumber(String text) {
        try {
            BigDecimal number = new BigDecimal(text.strip());
            return Types.box(field.getType()) == Long.class
                    ? (Object) number.longValueExact()
                    : (Object) number.intValueExact();
        } catch (NumberFormatException | ArithmeticException e) {
            throw refusal(text, "a whole number");
        }
    }

    private BadInputException refusal(String text, String wanted) {
        return new BadInputException(key() + " is '" + text + "'; give " + wanted);
    }
}
