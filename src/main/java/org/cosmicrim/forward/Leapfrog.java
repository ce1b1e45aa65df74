package org.cosmicrim.forward;

import java.util.ArrayList;
import java.util.List;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Points;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Tape;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.field.Box;

/**
 * FastPM (Feng et al. 2016, arXiv:1603.00476): kicks and drifts whose factors follow the Zel'dovich solution, so that
 * large scales grow as linear theory says with any number of steps. A gradient keeps only the particles of each step.
 */
public final class Leapfrog {
    /** Sees the particles at each output redshift. They are freed when it returns, but for those of the last. */
    public interface Observer {
        void observe(double redshift, Particles particles);
    }

    /** A sort costs a GPU most of a step. In this many steps, particles stray far enough to slow it by a few percent. */
    private static final int STEPS_BETWEEN_SORTS = 10;

    /** Whether particle i must stay in row i. If not, the box must be a cube, and there is no gradient. */
    public enum Order {
        KEPT,
        FREE
    }

    private final Grid mesh;
    private final float meshCell;
    private final Schedule schedule;

    /** There is a particle for each cell of the box, and the force mesh is finer by {@code meshFactor}. */
    public Leapfrog(Box box, int meshFactor, Schedule schedule) {
        mesh = mesh(box.grid(), meshFactor);
        meshCell = (float) (box.cellSize() / meshFactor);
        this.schedule = schedule;
    }

    private static Grid mesh(Grid particles, int factor) {
        if (factor < 1 || Math.pow(factor, 3) * particles.cells() > Box.MOST_CELLS * 8.0) {
            throw new BadInputException("the mesh factor is " + factor + " for " + particles
                    + " particles; give 1 or more, for a force mesh of at most 1280^3");
        }
        return new Grid(factor * particles.nx(), factor * particles.ny(), factor * particles.nz());
    }

    /** Takes over the particles, which must belong to the innermost scope, and returns them as they end. */
    public Particles run(Particles start, Order order, Observer observer, Progress progress) {
        Workspace workspace = start.positions().workspace();
        // In the mesh's frame, particles start at the cells' centres. On the nodes, cloud-in-cell has a kink.
        Tensor positions = start.positions().plus(meshCell / 2).evaluate();
        workspace.discard(start.positions());
        Tensor rates = start.rates();
        Tensor weights = workspace.filled(
                Shape.column(rates.shape().rows()),
                (double) meshCell * meshCell * mesh.cells() / rates.shape().rows());
        for (int step = 0; ; step++) {
            if (order == Order.FREE && step % STEPS_BETWEEN_SORTS == 0) {
                List<Tensor> sorted = workspace.engine().sortedByPlace(meshCell * mesh.nx(), positions, rates);
                workspace.discard(positions);
                workspace.discard(rates);
                positions = sorted.get(0);
                rates = sorted.get(1);
            }
            Schedule.Epoch now = schedule.after(step);
            boolean last = step == schedule.steps();
            List<Schedule.Epoch> targets = new ArrayList<>(List.of(last ? now : schedule.during(step)));
            if (now.output() != null && !last) {
                targets.add(now);
            }
            Schedule.Epoch from = step == 0 ? now : schedule.during(step - 1);
            List<Tensor> kicked = kick(positions, rates, weights, from, now, targets);
            workspace.discard(rates);
            rates = kicked.get(0);
            progress.advance(step + 1, schedule.steps() + 1);
            if (now.output() != null) {
                Particles seen = new Particles(positions.minus(meshCell / 2).evaluate(), kicked.get(kicked.size() - 1));
                if (last) {
                    workspace.discard(positions);
                    workspace.discard(weights);
                    observer.observe(now.output(), seen);
                    return seen;
                }
                observer.observe(now.output(), seen);
                workspace.discard(seen.positions());
                workspace.discard(seen.rates());
            }
            Tensor drifted = drift(positions, rates, now, schedule.during(step), schedule.after(step + 1));
            workspace.discard(positions);
            positions = drifted;
        }
    }

    /** The rates at each target, from those at {@code from} and the force {@code now}. */
    private List<Tensor> kick(
            Tensor positions,
            Tensor rates,
            Tensor weights,
            Schedule.Epoch from,
            Schedule.Epoch now,
            List<Schedule.Epoch> targets) {
        return Tape.recomputed(List.of(positions, rates, weights), () -> {
            Tensor force = force(positions, weights);
            return targets.stream()
                    .map(to -> {
                        double impulse = (to.linearMomentum() - from.linearMomentum())
                                / now.growth().d1();
                        return rates.times(from.inertia() / to.inertia())
                                .plus(force.times(impulse / to.inertia()))
                                .evaluate();
                    })
                    .toList();
        });
    }

    private static Tensor drift(
            Tensor positions, Tensor rates, Schedule.Epoch from, Schedule.Epoch middle, Schedule.Epoch to) {
        double growthRate = middle.growth().d1() * middle.growth().f1();
        return positions
                .plus(rates.times((to.growth().d1() - from.growth().d1()) / growthRate))
                .evaluate();
    }

    /** F in Mpc/h, with ∇·F = −δ; in linear theory it is the displacement. */
    private Tensor force(Tensor positions, Tensor weights) {
        Points points = new Points(mesh, meshCell, positions);
        return positions.workspace().scoped(() -> points.readGradient(points.potential(weights)));
    }
}
