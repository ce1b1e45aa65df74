package org.cosmicrim.field;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.cosmicrim.Words;

/** The step that last determined a linear field's modes. Files of every release record it in their history. */
public enum FieldOrigin {
    /** A Gaussian realisation, such as the truth of a mock. */
    GENERATED("Gaussian field with .*"),
    /** A reconstruction plus random modes for the power that it lacks. */
    RESTORED("missing power restored .*"),
    /** An estimate with t_f = r_c. */
    CALIBRATED("RIM \\(.*|(annealed )?(Adam|L-BFGS) \\([^)]*amplitude calibrated.*"),
    /** The posterior's maximum, whose amplitude is low. */
    RAW_OPTIMUM("(annealed )?(Adam|L-BFGS) \\(.*"),
    STANDARD("standard reconstruction from .*"),
    /** A reconstruction that was written although it failed its self-check. */
    FAILED("self-check .*: failed"),
    /** No step of the history determines the modes, as in a file from another program. */
    UNKNOWN("(?!)");

    private static final Pattern LINE_OF_SIGHT = Pattern.compile("(?:redshift space|recsym|reciso) along ([xyz])");

    private final Pattern stepPattern;

    FieldOrigin(String stepPattern) {
        this.stepPattern = Pattern.compile("CosmicRIM \\S+: (?:" + stepPattern + ")");
    }

    public static FieldOrigin of(List<String> history) {
        return history.stream()
                .map(FieldOrigin::classifyStep)
                .filter(origin -> origin != UNKNOWN)
                .reduce(UNKNOWN, (earlier, later) -> later);
    }

    /** Returns the line of sight of the data that the last reconstruction in {@code history} was made from. */
    public static Optional<Axis> findLineOfSight(List<String> history) {
        return findInLastReconstruction(history, LINE_OF_SIGHT).flatMap(name -> Words.choice(Axis.class, name));
    }

    /** Returns the first group of {@code pattern} in the step of the last reconstruction in {@code history}. */
    public static Optional<String> findInLastReconstruction(List<String> history, Pattern pattern) {
        return history.stream()
                .filter(step -> classifyStep(step).isReconstruction())
                .reduce((earlier, later) -> later)
                .flatMap(step -> pattern.matcher(step).results().findFirst())
                .map(match -> match.group(1));
    }

    private static FieldOrigin classifyStep(String step) {
        return Arrays.stream(values())
                .filter(origin -> origin.stepPattern.matcher(step).matches())
                .findFirst()
                .orElse(UNKNOWN);
    }

    public boolean isReconstruction() {
        return this == CALIBRATED || this == RAW_OPTIMUM || this == STANDARD || this == FAILED;
    }
}
