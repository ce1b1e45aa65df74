package org.cosmicrim.imagej;

import ij.IJ;
import ij.ImagePlus;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import org.cosmicrim.BadInputException;
import org.cosmicrim.command.CosmicCommand;
import org.cosmicrim.command.DescribedImage;
import org.cosmicrim.command.Setting;
import org.scijava.Context;
import org.scijava.ItemIO;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.util.ClassUtils;

/** A command's class, with what its annotations declare. */
record CommandType(Class<? extends CosmicCommand> type) {
    static CommandType named(String className) {
        try {
            return new CommandType(Class.forName(className).asSubclass(CosmicCommand.class));
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException(e);
        }
    }

    String label() {
        return type.getAnnotation(Plugin.class).label();
    }

    String description() {
        return type.getAnnotation(Plugin.class).description();
    }

    List<Setting> settings() {
        return Setting.of(type);
    }

    List<Field> outputs() {
        return ClassUtils.getAnnotatedFields(type, Parameter.class).stream()
                .filter(field -> field.getAnnotation(Parameter.class).type() == ItemIO.OUTPUT)
                .toList();
    }

    List<Setting> images() {
        return settings().stream()
                .filter(setting -> setting.kind() == Setting.Kind.IMAGE)
                .toList();
    }

    /** The first image is the active one, unless a macro names another. */
    boolean takesActiveImage(Setting setting) {
        return images().indexOf(setting) == 0;
    }

    CosmicCommand create() {
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A command with these values, by macro key, and the defaults for the rest. */
    CosmicCommand configured(Map<String, String> options) {
        List<String> keys = settings().stream().map(Setting::key).toList();
        for (String key : options.keySet()) {
            if (!keys.contains(key)) {
                throw new BadInputException("there is no option '" + key + "'; "
                        + (keys.isEmpty() ? "give none" : "choose from " + String.join(", ", keys)));
            }
        }
        CosmicCommand command = create();
        for (Setting setting : settings()) {
            String text = options.getOrDefault(setting.key(), "");
            if (text.equals(MacroOptions.BARE) && setting.kind() != Setting.Kind.FLAG) {
                throw new BadInputException(setting.key() + " has no value; write " + setting.key() + "=VALUE");
            }
            if (text.isEmpty() && takesActiveImage(setting)) {
                ImagePlus active = OpenImages.active();
                setting.set(command, "active", unused -> DescribedImage.of(active));
            } else {
                setting.set(
                        command,
                        text.equals(MacroOptions.BARE) ? "true" : text,
                        title -> DescribedImage.of(OpenImages.titled(title)));
            }
        }
        if (command.needsContext()) {
            SharedContext.INSTANCE.inject(command);
        }
        return command;
    }

    /** Fiji answers this call with its own context. Plain ImageJ makes a new one, so it is made once, when needed. */
    private static final class SharedContext {
        static final Context INSTANCE = find();

        private static Context find() {
            Thread thread = Thread.currentThread();
            ClassLoader before = thread.getContextClassLoader();
            thread.setContextClassLoader(IJ.getClassLoader()); // SciJava finds its plugins through it
            try {
                return (Context) IJ.runPlugIn(Context.class.getName(), "");
            } finally {
                thread.setContextClassLoader(before);
            }
        }
    }
}
