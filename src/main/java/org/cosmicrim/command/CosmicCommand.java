package org.cosmicrim.command;

import ij.ImagePlus;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.cosmicrim.Progress;
import org.cosmicrim.Words;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Gravity;
import org.jspecify.annotations.Nullable;
import org.scijava.Cancelable;
import org.scijava.app.StatusService;
import org.scijava.command.Command;
import org.scijava.log.LogService;
import org.scijava.plugin.Parameter;

/**
 * What every command shares: checked choices, progress and cancellation. Bad input throws a {@link BadInputException},
 * and a cancelled command a {@link CancellationException}.
 */
public abstract class CosmicCommand implements Command, Cancelable {
    /** The choice that leaves a decision to the command. */
    public static final String AUTO = "auto";

    @Parameter(required = false)
    private @Nullable StatusService status;

    @Parameter(required = false)
    private @Nullable LogService log;

    private Progress listener = new Services();
    private volatile @Nullable String cancelReason;

    protected abstract void execute();

    @Override
    public final void run() {
        for (Setting setting : Setting.of(getClass())) {
            setting.check(this);
        }
        execute();
    }

    /** Values to show in a dialog, by key, where the image states what a blank would mean. */
    public Map<String, Object> statedValues(ImagePlus image) {
        return Map.of();
    }

    /** Whether it uses SciJava's services for more than progress. Plain ImageJ takes a second to start them. */
    public boolean needsContext() {
        return false;
    }

    /** Sends progress here, and not to SciJava's status bar and log. */
    public void reportTo(Progress other) {
        listener = other;
    }

    /** For one of several equal parts of the work, counted from 0. */
    protected Progress progress(int part, int parts) {
        return new Progress() {

            @Override
            public void advance(int done, int total) {
                if (isCanceled()) {
                    throw new CancellationException(cancelReason);
                }
                listener.part(part, parts).advance(done, total);
            }

            @Override
            public void note(String message) {
                listener.note(parts == 1 ? message : "frame " + (part + 1) + ": " + message);
            }
        };
    }

    protected Progress progress() {
        return progress(0, 1);
    }

    /** The constant that a checked choice names; null for "auto" where the type has no such constant. */
    static <E extends Enum<E>> @Nullable E optionalChoice(Class<E> type, String word) {
        return word.equalsIgnoreCase(AUTO) ? null : choice(type, word);
    }

    static @Nullable Gravity gravity(String word) {
        return Arrays.stream(Gravity.values())
                .filter(known -> known.toString().equalsIgnoreCase(word))
                .findFirst()
                .orElse(null);
    }

    static @Nullable Axis axis(String word) {
        return Words.choice(Axis.class, word).orElse(null);
    }

    static <E extends Enum<E>> E choice(Class<E> type, String word) {
        return Enum.valueOf(type, word.toUpperCase(Locale.ROOT));
    }

    @Override
    public boolean isCanceled() {
        return cancelReason != null;
    }

    @Override
    public void cancel(@Nullable String reason) {
        cancelReason = Objects.requireNonNullElse(reason, "");
    }

    @Override
    public @Nullable String getCancelReason() {
        return cancelReason;
    }

    private final class Services implements Progress {
        @Override
        public void advance(int done, int total) {
            if (status != null) {
                status.showProgress(done, total);
            }
        }

        @Override
        public void note(String message) {
            if (log != null) {
                log.info(message);
            }
        }
    }
}
