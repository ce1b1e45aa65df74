package org.cosmicrim.task;

import java.util.Objects;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Words;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Description;
import org.cosmicrim.network.Architecture;
import org.jspecify.annotations.Nullable;

/** A user's choice of method, and the settings of each; null where nothing was chosen. {@code seed} is for noise. With
 * {@code requiresCheck}, a result that fails its self-check is an error.
 */
public record MethodSettings(
        Method method,
        @Nullable LinearPower power,
        @Nullable NetworkChoice network,
        StandardSettings standard,
        OptimiserSettings optimiser,
        @Nullable StartChoice start,
        long seed,
        boolean requiresCheck) {
    public static MethodSettings defaults(Method method) {
        return new MethodSettings(
                method, null, null, StandardSettings.DEFAULTS, OptimiserSettings.DEFAULTS, null, 1, true);
    }

    public static MethodSettings of(NetworkChoice network, @Nullable StartChoice start) {
        return new MethodSettings(
                Method.RIM, null, network, StandardSettings.DEFAULTS, OptimiserSettings.DEFAULTS, start, 1, true);
    }

    public static MethodSettings of(Method method, OptimiserSettings optimiser, @Nullable StartChoice start) {
        return new MethodSettings(method, null, null, StandardSettings.DEFAULTS, optimiser, start, 1, true);
    }

    public static MethodSettings ofStandard(StandardSettings standard, @Nullable LinearPower power) {
        return new MethodSettings(Method.STANDARD, power, null, standard, OptimiserSettings.DEFAULTS, null, 1, true);
    }

    /** Standard reconstruction then takes its conventional defaults, whatever the data. */
    MethodSettings withoutTuning() {
        return new MethodSettings(
                method, power, network, standard.withoutTuning(), optimiser, start, seed, requiresCheck);
    }

    public MethodSettings withCheckRequired(boolean required) {
        return new MethodSettings(method, power, network, standard, optimiser, start, seed, required);
    }

    /** The method for these data. A setting that it would ignore is refused. */
    public Method settled(Description data) {
        Method used = method.settled(data);
        boolean optimises = used == Method.LBFGS || used == Method.ADAM;
        refuseIf(network != null && used != Method.RIM, "a model (--model) is", used, "--method rim");
        refuseIf(
                !standard.equals(StandardSettings.DEFAULTS) && used != Method.STANDARD,
                "the bias (--bias), smoothing (--smoothing) and convention (--convention) are",
                used,
                "--method standard");
        refuseIf(
                !optimiser.equals(OptimiserSettings.DEFAULTS) && !optimises,
                "b1, b2, the noise, the iterations, annealing, gravity and calibrating are",
                used,
                "--method lbfgs");
        boolean startsPaper = network == NetworkChoice.Tier.PAPER && start instanceof StartChoice.Named;
        refuseIf(start != null && !optimises && !startsPaper, "this start (--start) is", used, "--method lbfgs");
        return used;
    }

    NetworkChoice networkOrDefault() {
        return Objects.requireNonNullElse(network, NetworkChoice.Tier.DEFAULT);
    }

    Architecture.Start networkStart() {
        return start instanceof StartChoice.Named named ? named.start() : Architecture.Start.STANDARD;
    }

    /** Whether data that no network fits go to L-BFGS, in place of being refused. */
    boolean fallsBack() {
        return method == Method.AUTO
                && (networkOrDefault() == NetworkChoice.Tier.DEFAULT || network == NetworkChoice.Tier.BEST);
    }

    private static void refuseIf(boolean ignored, String subject, Method used, String remedy) {
        if (ignored) {
            throw new BadInputException(subject + " not used by " + Words.of(used)
                    + "; drop the option or change the method (" + remedy + ")");
        }
    }
}
