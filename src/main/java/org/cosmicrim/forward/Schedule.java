package org.cosmicrim.forward;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.Growth;
import org.jspecify.annotations.Nullable;

/** The times of a particle-mesh run: steps nearly even in the scale factor, with one ending at each output. */
public final class Schedule {
    private static final int MOST_STEPS = 1000;
    private static final int HIGHEST_REDSHIFT = 100;
    private static final double USUAL_START = 0.1;

    /**
     * A moment of the run. {@code inertia} is a²·E, which turns a rate dx/dln a into a momentum, and {@code output} is
     * the redshift that was asked for, if this is one.
     */
    record Epoch(Growth growth, double inertia, @Nullable Double output) {
        /** The momentum of a linear mode whose displacement at z = 0 is 1. */
        double linearMomentum() {
            return inertia * growth.d1() * growth.f1();
        }
    }

    private final Cosmology cosmology;
    private final DoubleFunction<Growth> history;
    private final List<Epoch> ends = new ArrayList<>();
    private final List<Epoch> middles = new ArrayList<>();

    /** Starts at a = 0.1, or earlier if an output is before a = 0.2. Each output takes at least one step. */
    public Schedule(Cosmology cosmology, int steps, List<Double> redshifts) {
        if (steps < 1 || steps > MOST_STEPS) {
            throw new BadInputException("the number of steps is " + steps + "; give 1 to " + MOST_STEPS);
        }
        this.cosmology = cosmology;
        history = Growth.history(cosmology);
        List<Double> outputs =
                redshifts.stream().distinct().sorted(Comparator.reverseOrder()).toList();
        double start = Math.min(USUAL_START, scaleFactor(outputs.get(0)) / 2);
        double stride = (scaleFactor(outputs.get(outputs.size() - 1)) - start) / steps;
        ends.add(epoch(start, null));
        double from = start;
        for (Double output : outputs) {
            double to = scaleFactor(output);
            long count = Math.max(1, Math.round((to - start) / stride) - steps());
            for (int i = 1; i <= count; i++) {
                middles.add(epoch(from + (to - from) * (i - 0.5) / count, null));
                ends.add(epoch(from + (to - from) * i / count, i == count ? output : null));
            }
            from = to;
        }
    }

    private static double scaleFactor(double redshift) {
        if (redshift > HIGHEST_REDSHIFT) {
            throw new BadInputException("the redshift is " + Numbers.brief(redshift)
                    + "; particle-mesh gravity runs to redshifts from 0 to " + HIGHEST_REDSHIFT);
        }
        return 1 / (1 + Growth.checkedRedshift(redshift));
    }

    private Epoch epoch(double a, @Nullable Double output) {
        return new Epoch(history.apply(1 / a - 1), a * a * cosmology.expansionRate(a), output);
    }

    public int steps() {
        return middles.size();
    }

    public Growth firstGrowth() {
        return after(0).growth();
    }

    Epoch after(int steps) {
        return ends.get(steps);
    }

    /** Half way through a step, counted from 0. */
    Epoch during(int step) {
        return middles.get(step);
    }
}
