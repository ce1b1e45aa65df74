package org.cosmicrim.task;

import ij.process.ImageProcessor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cosmicrim.Progress;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.Figures;
import org.cosmicrim.io.PaperFigures;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.spectra.Comparison;

/** Runs the paper's network, its baselines and our default network on one box whose truth is known. */
public record Reproduce(Halos halos, Volume truth) implements Task<Reproduction> {
    private static final StartChoice NOISE = new StartChoice.Named(Architecture.Start.NOISE);
    private static final int POLISHING = 100;

    /** A run shorter than this is repeated, so that its time leaves out Java's warming up. */
    private static final double SHORT_SECONDS = 8;

    private static final int METHODS = 12;

    public Reproduce {
        Compare.requireSameBox(halos.box(), truth.box());
    }

    /** On the sample box. */
    public static Reproduce ofSample() {
        return new Reproduce(Sample.halos(), Sample.truth());
    }

    @Override
    public Reproduction perform(Session session, Progress progress) {
        List<Reproduction.Trial> trials = new ArrayList<>();
        class Runner {
            Reproduction.Trial run(String name, int gradients, MethodSettings settings) {
                Reproduction.Trial trial = trial(
                        session,
                        name,
                        gradients,
                        settings.withCheckRequired(false),
                        progress.part(trials.size(), METHODS));
                progress.note(String.format(
                        Locale.ROOT, "%s: %.0f bits", name, trial.score().bits()));
                trials.add(trial);
                return trial;
            }
        }
        Runner runner = new Runner();
        runner.run(
                "Standard reconstruction, 10 Mpc/h",
                0,
                MethodSettings.defaults(Method.STANDARD).withoutTuning());
        runner.run("Standard reconstruction, tuned", 0, MethodSettings.defaults(Method.STANDARD));
        runner.run("Adam, 10 steps", 10, optimiser(Method.ADAM, 10, false, NOISE));
        runner.run("Adam, 100 steps", 100, optimiser(Method.ADAM, 100, false, NOISE));
        runner.run("Annealed Adam, 400 steps", 400, optimiser(Method.ADAM, 400, true, NOISE));
        runner.run("Annealed L-BFGS, 400 steps", 400, optimiser(Method.LBFGS, 400, true, NOISE));
        Reproduction.Trial fromNoise =
                runner.run("Paper's RIM from noise", 10, MethodSettings.of(NetworkChoice.Tier.PAPER, NOISE));
        Reproduction.Trial paper =
                runner.run("Paper's RIM from standard", 10, MethodSettings.of(NetworkChoice.Tier.PAPER, null));
        Reproduction.Trial ours = runner.run("Default network", 0, MethodSettings.of(NetworkChoice.Tier.DEFAULT, null));
        List<Reproduction.Trial> drawn = List.copyOf(trials);
        runner.run("Best network", 0, MethodSettings.of(NetworkChoice.Tier.BEST, null));
        runner.run(
                "Annealed L-BFGS from standard",
                400,
                optimiser(Method.LBFGS, 400, true, new StartChoice.Named(Architecture.Start.STANDARD)));
        runner.run(
                POLISHING + " more of L-BFGS from the paper's RIM",
                POLISHING,
                optimiser(
                        Method.LBFGS,
                        POLISHING,
                        false,
                        new StartChoice.Given(paper.result().field())));
        return new Reproduction(
                trials,
                figure2(session, paper, ours),
                PaperFigures.methods(drawn.stream()
                        .collect(Collectors.toMap(
                                Reproduction.Trial::name, Reproduction.Trial::score, (a, b) -> a, LinkedHashMap::new))),
                PaperFigures.joined(
                        Stream.of(fromNoise, paper, ours)
                                .map(trial -> PaperFigures.steps(
                                        trial.name(),
                                        trial.result().steps().stream()
                                                .map(step -> score(session, step))
                                                .toList()))
                                .toList(),
                        true));
    }

    private static MethodSettings optimiser(Method method, int iterations, boolean anneal, StartChoice start) {
        return MethodSettings.of(
                method, new OptimiserSettings(null, null, null, iterations, anneal, null, false), start);
    }

    private Reproduction.Trial trial(
            Session session, String name, int gradients, MethodSettings settings, Progress progress) {
        Reconstruct task = new Reconstruct(halos, settings, true);
        Progress quiet = progress.withoutNotes();
        long began = System.nanoTime();
        Reconstruction result = session.run(task, quiet);
        double seconds = (System.nanoTime() - began) / 1e9;
        for (int again = 0; again < 2 && seconds < SHORT_SECONDS / (again + 1); again++) {
            began = System.nanoTime();
            session.run(new Reconstruct(halos, settings, false), Progress.SILENT);
            seconds = Math.min(seconds, (System.nanoTime() - began) / 1e9);
        }
        return new Reproduction.Trial(name, gradients, seconds, result, score(session, result.field()));
    }

    private Comparison score(Session session, Volume estimate) {
        return session.run(new Compare(estimate, truth), Progress.SILENT);
    }

    /** Projections through a slab: the initial fields above, and the halo fields below. */
    private ImageProcessor figure2(Session session, Reproduction.Trial paper, Reproduction.Trial ours) {
        int slices = 4;
        Map<String, Volume> initial = new LinkedHashMap<>(Map.of("True initial field", truth));
        Map<String, Volume> evolved =
                new LinkedHashMap<>(Map.of("True halo field", session.run(new Paint(halos), Progress.SILENT)));
        for (Reproduction.Trial trial : List.of(paper, ours)) {
            initial.put(trial.name(), trial.result().field());
            evolved.put(
                    "Re-modelled: " + trial.name(),
                    session.run(new Remodel(halos, trial.result()), Progress.SILENT)
                            .model());
        }
        return PaperFigures.joined(
                List.of(Figures.slabs(initial, slices, 2.2), Figures.slabs(evolved, slices, 4)), true);
    }
}
