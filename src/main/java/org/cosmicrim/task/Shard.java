package org.cosmicrim.task;

import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cosmicrim.BadInputException;

/** Share {@code number}, from 1 to {@code count}, of a batch. Inputs are dealt to the shards in turn. */
public record Shard(int number, int count) {
    public static final Shard WHOLE = new Shard(1, 1);

    private static final Pattern WRITTEN = Pattern.compile("(\\d{1,9})/(\\d{1,9})");
    private static final String SLURM_PREFIX = "SLURM_ARRAY_TASK_";

    public Shard {
        if (number < 1 || number > count) {
            throw new BadInputException(
                    "there is no shard " + number + "/" + count + "; give I/N with I from 1 to N, such as 1/4");
        }
    }

    public static Shard parse(String text) {
        Matcher parts = WRITTEN.matcher(text.strip());
        if (!parts.matches()) {
            throw new BadInputException("the shard is '" + text + "'; give I/N with I from 1 to N, such as 1/4");
        }
        return new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
    }

    /**
     * This task's place in a Slurm array, if it is in one. A task with fewer inputs than the array has tasks is taken to
     * have been given its own, as when each task names one file, and does them all.
     */
    public static Shard ofSlurm(Map<String, String> environment, int inputs) {
        if (!environment.containsKey(SLURM_PREFIX + "ID")) {
            return WHOLE;
        }
        int count = variable(environment, "COUNT", 1);
        if (count <= 1 || inputs < count) {
            return WHOLE;
        }
        int first = variable(environment, "MIN", 0);
        int step = Math.max(1, variable(environment, "STEP", 1));
        int last = first + (count - 1) * step;
        int id = variable(environment, "ID", first);
        if (variable(environment, "MAX", last) != last || (id - first) % step != 0 || id < first || id > last) {
            throw new BadInputException("the indices of Slurm's array are not evenly spaced, so they do not tell this"
                    + " task's share; give it (--shard I/N), or do every input (--shard 1/1)");
        }
        return new Shard((id - first) / step + 1, count);
    }

    private static int variable(Map<String, String> environment, String name, int absent) {
        String value = environment.getOrDefault(SLURM_PREFIX + name, "").strip();
        try {
            return value.isEmpty() ? absent : Integer.parseInt(value);
        } catch (NumberFormatException e) {
            throw new BadInputException(SLURM_PREFIX + name + " is '" + value + "'; give the share (--shard I/N)", e);
        }
    }

    /** {@code position} counts the inputs from 0. */
    boolean takes(int position) {
        return position % count == number - 1;
    }

    /** This shard's own file, in place of one that the whole batch would write. */
    public Path partOf(Path file) {
        return count == 1
                ? file
                : file.resolveSibling(String.valueOf(file.getFileName())
                        .replaceFirst("(\\.[^.]*)?$", "-shard-" + number + "-of-" + count + "$1"));
    }

    @Override
    public String toString() {
        return number + "/" + count;
    }
}
