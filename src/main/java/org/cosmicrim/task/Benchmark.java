package org.cosmicrim.task;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Engine;
import org.cosmicrim.compute.Replay;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Extent;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.GaussianField;
import org.cosmicrim.field.Symmetry;
import org.cosmicrim.field.Tracers;
import org.cosmicrim.field.Volume;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.forward.Bias;
import org.cosmicrim.forward.ForwardModel;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.forward.Posterior;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.io.ModelFiles;
import org.cosmicrim.network.Architecture;
import org.cosmicrim.reconstruction.InputKind;
import org.cosmicrim.reconstruction.Model;
import org.cosmicrim.training.Example;
import org.cosmicrim.training.Plan;
import org.cosmicrim.training.Trainer;
import org.cosmicrim.training.Variety;
import org.jspecify.annotations.Nullable;

/**
 * Times one job on a grid of {@code side}³ cells of the default size, and gives the warm median in milliseconds.
 * Reconstructions go from a catalogue in host memory to a volume in host memory, checks included. If {@code bare}, they
 * are the method alone, on data that are on the engine already, with the bias known and the result left there; and
 * an update has its lesson loaded.
 */
public record Benchmark(
        Job job,
        int side,
        @Nullable Integer width,
        @Nullable Integer steps,
        boolean bare) implements Task<Double> {
    private static final long WINDOW_NANOS = 2_000_000_000L;
    private static final int FEWEST_RUNS = 3;

    /** Some kernels take over only after several runs, and are compiled then. */
    private static final int FEWEST_WARMING_RUNS = 8;

    /** A job is warm once Java's compilers work for less than this share of a window. */
    private static final double QUIET = 0.1;

    /** Warming stops after this long, and so does a window, even if there have been too few runs. */
    private static final long LONG_NANOS = 20_000_000_000L;

    /** Beside a run of this many milliseconds, warming up counts for little. */
    private static final double NEEDS_NO_WARMING = 200_000;

    /** In Mpc/h. */
    private static final double PARTICLE_SPACING = 400.0 / 512;

    public enum Job {
        GRADIENT,
        STANDARD,
        RECONSTRUCT,
        /** One training update of the default network, at the given width and steps. */
        DEFAULT_TRAIN,
        /** A reconstruction by the paper's network, from noise. */
        RIM,
        /** One training update of the paper's network. */
        TRAIN,
        /** An N-body mock of {@code side}³ particles at the paper's resolution. */
        MOCK
    }

    @Override
    public Double perform(Session session, Progress progress) {
        Box box = Box.cube(side, side * Extent.DEFAULT_CELL);
        Runnable work =
                switch (job) {
                    case GRADIENT -> gradient(session, box);
                    case STANDARD ->
                        bare
                                ? bareStandard(session, halos(box))
                                : repeated(
                                        session,
                                        new Reconstruct(
                                                halos(box),
                                                MethodSettings.defaults(Method.STANDARD)
                                                        .withCheckRequired(false),
                                                false));
                    case RECONSTRUCT ->
                        bare
                                ? bareNetwork(session, halos(box), "catalogue-mass")
                                : repeated(session, new Reconstruct(halos(box)));
                    case RIM ->
                        bare
                                ? bareNetwork(session, halos(box), "paper-noise")
                                : repeated(
                                        session,
                                        new Reconstruct(
                                                halos(box),
                                                MethodSettings.of(
                                                                NetworkChoice.Tier.PAPER,
                                                                new StartChoice.Named(Architecture.Start.NOISE))
                                                        .withCheckRequired(false),
                                                false));
                    case TRAIN ->
                        trainer(
                                session,
                                box,
                                Architecture.of(Architecture.Kind.PAPER, width, steps, Architecture.Start.NOISE, 1));
                    case MOCK ->
                        repeated(
                                session,
                                new Mock(
                                        Box.cube(side, side * PARTICLE_SPACING),
                                        Mock.STEPS,
                                        Mock.MESH_FACTOR,
                                        List.of(0.0),
                                        Mock.DENSITY,
                                        null,
                                        Cosmology.DEFAULT,
                                        null,
                                        1));
                    case DEFAULT_TRAIN ->
                        trainer(
                                session,
                                box,
                                Architecture.of(
                                        Architecture.Kind.DEFAULT, width, steps, Architecture.Start.STANDARD, 1));
                };
        Engine engine = session.workspace().engine();
        CompilationMXBean compilers = ManagementFactory.getCompilationMXBean();
        long start = System.nanoTime();
        for (int warmed = 0; ; ) {
            boolean last = System.nanoTime() - start > LONG_NANOS;
            long compiling = compilers.getTotalCompilationTime();
            double[] times = window(work, engine);
            boolean quiet = compilers.getTotalCompilationTime() - compiling
                    < QUIET * DoubleStream.of(times).sum();
            if (last || (quiet && warmed >= FEWEST_WARMING_RUNS) || times[0] > NEEDS_NO_WARMING) {
                return times[times.length / 2];
            }
            warmed += times.length;
        }
    }

    /** The times of some runs, shortest first. */
    private static double[] window(Runnable work, Engine engine) {
        DoubleStream.Builder times = DoubleStream.builder();
        long start = System.nanoTime();
        for (int run = 0; System.nanoTime() - start < (run < FEWEST_RUNS ? LONG_NANOS : WINDOW_NANOS); run++) {
            long began = System.nanoTime();
            work.run();
            engine.finish();
            times.add((System.nanoTime() - began) / 1e6);
        }
        return times.build().sorted().toArray();
    }

    private static Runnable repeated(Session session, Task<?> task) {
        return () -> session.run(task, Progress.SILENT);
    }

    private static Runnable bareStandard(Session session, Halos halos) {
        ReconstructStandard.Preparation prepared =
                new ReconstructStandard(halos, null, StandardSettings.DEFAULTS).prepare(session);
        Tracers tracers = prepared.staged().observation().tracers();
        Fourier fourier = prepared.lpt().fourier();
        return new Replay<>(
                fourier.workspace(),
                () -> prepared.setup()
                        .computeField(fourier.spectrum(tracers.overdensity(halos.box())), tracers)
                        .evaluate())::run;
    }

    private static Runnable bareNetwork(Session session, Halos halos, String name) {
        Model model = ModelFiles.bundled(name);
        Lpt lpt = session.lpt(session.fourier(halos.box(), 1), halos.description());
        StagedHalos staged = StagedHalos.loaded(session, halos, Symmetry.IDENTITY, lpt.lattice());
        NetworkRun run =
                NetworkRun.prepared(session, staged, lpt, session.linearPower(null, halos.description()), model, false);
        run.machine().prepare(model.card().conditions(), 1);
        return () -> run.run(Progress.SILENT);
    }

    private static Runnable gradient(Session session, Box box) {
        Fourier fourier = session.fourier(box, 80);
        Workspace workspace = fourier.workspace();
        ForwardModel model = new ForwardModel(session.lpt(fourier, Description.UNKNOWN), new Bias(0.2, -0.2));
        Posterior posterior = new Posterior(model, k -> 1000, LinearPower.of(Cosmology.DEFAULT));
        Tensor x = workspace.column(noise(box, 1));
        Tensor data = workspace.column(noise(box, 2));
        return new Replay<>(workspace, () -> posterior.gradient(x, data))::run;
    }

    private Runnable trainer(Session session, Box box, Architecture architecture) {
        Workspace workspace = session.fourier(box, architecture.floatsPerCellInTraining(false))
                .workspace();
        Example example =
                new Example((Catalogue) halos(box).data(), new Volume(noise(box, 1), box, Description.UNKNOWN));
        Plan plan = new Plan(InputKind.CATALOGUE, Weighting.MASS, architecture, Variety.NONE, 1_000_000, 1e-4, 1);
        Trainer.Data data = new Trainer.Data(List.of(example), List.of(), LinearPower.of(Cosmology.DEFAULT), null);
        Trainer trainer = new Trainer(workspace, plan, data, false, "bench", null);
        trainer.update();
        return bare ? trainer::repeat : trainer::update;
    }

    private static float[] noise(Box box, long seed) {
        return GaussianField.white(box, new SplittableRandom(seed));
    }

    /** The sample's halos, repeated or cut to fill the box. */
    private static Halos halos(Box box) {
        Catalogue sample = DataFiles.readCatalogue(Sample.HALOS.file(), null);
        float[] masses = sample.weights(Weighting.MASS);
        double period = sample.extent().x();
        int copies = (int) Math.ceil(box.length(0) / period);
        List<float[]> kept = new ArrayList<>();
        for (int copy = 0; copy < copies * copies * copies; copy++) {
            int[] tile = {copy % copies, copy / copies % copies, copy / copies / copies};
            for (int i = 0; i < sample.count(); i++) {
                float[] halo = {0, 0, 0, masses[i]};
                for (int axis = 0; axis < 3; axis++) {
                    halo[axis] = (float) (sample.positions()[axis * sample.count() + i] + tile[axis] * period);
                }
                if (Math.max(halo[0], Math.max(halo[1], halo[2])) < box.length(0)) {
                    kept.add(halo);
                }
            }
        }
        float[] columns = new float[4 * kept.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = kept.get(i % kept.size())[i / kept.size()];
        }
        int end = 3 * kept.size();
        Catalogue tiled = new Catalogue(
                Arrays.copyOf(columns, end),
                null,
                Arrays.copyOfRange(columns, end, columns.length),
                Extent.cube(box.length(0)),
                sample.description());
        return Halos.of(tiled, null, box.grid().nx(), null);
    }
}
