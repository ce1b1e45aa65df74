package org.cosmicrim.training;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Replay;
import org.cosmicrim.compute.Resident;
import org.cosmicrim.compute.Tape;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.network.Sweep;
import org.cosmicrim.network.Weights;
import org.cosmicrim.reconstruction.Machine;
import org.cosmicrim.reconstruction.Model;
import org.cosmicrim.reconstruction.ModelCard;
import org.cosmicrim.reconstruction.Observation;
import org.cosmicrim.reconstruction.Pace;
import org.cosmicrim.spectra.Comparison;
import org.jspecify.annotations.Nullable;

/**
 * One training run. Each update draws its lesson from the seed and its own number, so a resumed run sees what an
 * unbroken one would have. Stages are trained in turn, each on the output of those before it, which stay as they are.
 */
public final class Trainer {
    /** The boxes to train on, those only to score, their linear power, and a model to go on from, if any. */
    public record Data(
            List<Example> training,
            List<Example> validation,
            LinearPower power,
            @Nullable Model parent) {}

    /** The machine and its loss, for one grid and redshift. */
    private record Pupil(Machine machine, PathLoss loss) {}

    private final Workspace workspace;
    private final Plan plan;
    private final Data data;
    private final boolean recomputes;
    private final int dataDigest;
    private final Syllabus syllabus;
    private final Classrooms classrooms;
    private final ModelCard card;
    private final Weights weights;
    private final Weights moments;
    private final List<Adam> optimisers;
    private final int mostCells;
    private final Map<Stage, Pupil> pupils = new HashMap<>();
    private @Nullable Resident<Replay<Tensor>> repeated;

    private @Nullable Tensor latestLoss;
    private int done;

    /** Its tensors belong to the scope that this is made in. If it {@code recomputes}, memory is traded for time. */
    public Trainer(
            Workspace workspace,
            Plan plan,
            Data data,
            boolean recomputes,
            String command,
            @Nullable Checkpoint resumed) {
        this.workspace = workspace;
        this.plan = plan;
        this.data = data;
        this.recomputes = recomputes;
        List<Example> examples = data.training();
        dataDigest = examples.stream()
                .map(example -> List.of(
                        Arrays.hashCode(example.halos().positions()),
                        Arrays.hashCode(example.truth().values())))
                .toList()
                .hashCode();
        if (resumed != null && !(resumed.plan().equals(plan) && resumed.dataDigest() == dataDigest)) {
            throw new BadInputException("the checkpoint is of a run with other boxes or options; repeat its command, '"
                    + resumed.model().card().command() + "', or delete it");
        }
        syllabus = new Syllabus(workspace, plan, data.power());
        mostCells = examples.stream()
                .flatMap(example -> syllabus.boxes(example).stream())
                .mapToInt(box -> box.grid().cells())
                .max()
                .orElseThrow();
        classrooms = new Classrooms(
                workspace,
                plan.input(),
                Stream.concat(examples.stream(), data.validation().stream()).toList());
        workspace.whenScopeCloses(() -> Optional.ofNullable(repeated).ifPresent(Resident::close));
        Model parent = data.parent();
        CardFit fit = new CardFit(plan, examples, syllabus, classrooms);
        card = resumed == null
                ? workspace.tidily(() -> fit.card(parent == null ? null : parent.card(), command))
                : resumed.model().card();
        Lpt lpt = classrooms.loaded(syllabus.plain(examples.get(0))).lpt();
        if (resumed != null) {
            weights = Weights.stored(workspace, resumed.model().weights());
        } else {
            weights = parent == null
                    ? Weights.random(workspace, plan.seed())
                    : inherited(parent, lpt).grown(plan.seed());
        }
        card.machine(lpt, data.power(), weights); // declares the weights
        moments = resumed == null ? Weights.random(workspace, 0) : Weights.stored(workspace, resumed.moments());
        optimisers = IntStream.range(0, plan.architecture().stages())
                .mapToObj(stage -> new Adam(weights.byName(stage), moments))
                .toList();
        done = resumed == null ? 0 : resumed.done();
    }

    private Weights inherited(Model parent, Lpt lpt) {
        Architecture theirs = parent.card().architecture();
        if (theirs.cell() != plan.architecture().cell()
                || theirs.width() > plan.architecture().width()) {
            throw new BadInputException("cannot go on from a model of " + theirs + " to one of " + plan.architecture()
                    + "; keep its kind of network, and at least its width");
        }
        Weights old = Weights.stored(lpt.fourier().workspace(), parent.weights());
        Axis lineOfSight = parent.card().conditions().redshiftSpace() ? Axis.Z : null;
        parent.card().machine(new Lpt(lpt.fourier(), lpt.growth(), lineOfSight), data.power(), old);
        return old;
    }

    public ModelCard card() {
        return card;
    }

    public int done() {
        return done;
    }

    public void update() {
        Random random = new Random(new SplittableRandom(plan.seed() * 1_000_003 + done).nextLong());
        List<Example> examples = data.training();
        // Boxes of one kind lie together in the list, so a run over many kinds takes them at random.
        int index = plan.variety().varies() ? random.nextInt(examples.size()) : done % examples.size();
        Lesson lesson = syllabus.drawn(examples.get(index), random);
        Stage stage = classrooms.loaded(lesson);
        Pupil pupil = pupil(stage);
        int trained = done / plan.updates();
        pupil.machine().prepare(lesson.conditions, random.nextLong());
        optimisers.get(trained).prepare(done % plan.updates() + 1, plan.rateAt(done));
        Supplier<Tensor> work = () -> learn(stage, pupil, trained);
        if (repeated == null || pupils.size() > 1 || done % plan.updates() == 0) {
            Optional.ofNullable(repeated).ifPresent(Resident::close);
            repeated = new Resident<>(workspace, () -> new Replay<>(workspace, work));
        }
        latestLoss = repeated.value().run();
        done++;
    }

    /** The engine's share of the latest update, again on the same lesson, for timing it. */
    public void repeat() {
        latestLoss = Objects.requireNonNull(repeated).value().run();
    }

    private Tensor learn(Stage stage, Pupil pupil, int trained) {
        Observation observation = stage.observation();
        List<Tensor> earlier = pupil.machine().path(observation, trained, Sweep.WHOLE, false, Progress.SILENT);
        Tensor previous = earlier.isEmpty() ? null : earlier.get(earlier.size() - 1);
        Pace pace = new Pace((step, steps) -> {}, recomputes, Sweep.WHOLE, true);
        Adam adam = optimisers.get(trained);
        Tape.Gradient gradient = Tape.differentiate(
                adam.parameters(),
                () -> pupil.loss()
                        .of(pupil.machine().stage(trained, observation, previous, pace), stage.truthSpectrum()));
        // A small box's gradient is mostly noise, and counts for less.
        adam.step(
                gradient.byVariable(),
                Math.sqrt(observation.overdensity().shape().size() / (double) mostCells));
        return gradient.value();
    }

    private Pupil pupil(Stage stage) {
        Fourier fourier = stage.lpt().fourier();
        return pupils.computeIfAbsent(
                stage,
                key -> classrooms.lasting(() -> new Pupil(
                        card.machine(stage.lpt(), data.power(), weights),
                        plan.architecture().cell() == Architecture.Kind.PAPER
                                ? PathLoss.squaredError(fourier.box())
                                : new BandLoss(fourier))));
    }

    /** The latest update's loss. */
    public double loss() {
        return Objects.requireNonNull(latestLoss).toArray()[0];
    }

    public Comparison score(Example example) {
        Lesson lesson = syllabus.plain(example);
        Stage stage = classrooms.loaded(lesson);
        Machine machine = pupil(stage).machine();
        machine.prepare(lesson.conditions, plan.seed());
        Fourier fourier = stage.lpt().fourier();
        int begun = Math.max(0, done - 1) / plan.updates() + 1;
        return workspace.tidily(() -> {
            List<Tensor> path = machine.path(stage.observation(), begun, Sweep.WHOLE, false, Progress.SILENT);
            return Comparison.of(
                    fourier, fourier.field(path.get(path.size() - 1)), fourier.field(stage.truthSpectrum()));
        });
    }

    public Checkpoint checkpoint() {
        return new Checkpoint(new Model(card, weights.toHost()), plan, dataDigest, done, moments.toHost());
    }
}
