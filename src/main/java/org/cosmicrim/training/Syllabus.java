package org.cosmicrim.training;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Distortion;
import org.cosmicrim.field.Extent;
import org.cosmicrim.field.Resampling;
import org.cosmicrim.field.Symmetry;
import org.cosmicrim.field.Volume;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.reconstruction.Conditions;
import org.cosmicrim.reconstruction.Range;
import org.jspecify.annotations.Nullable;

/** Makes lessons from simulations, as a plan's {@link Variety} says. */
final class Syllabus {
    private static final double SHARE_BY_NUMBER = 0.3;

    /** Catalogues get that cell size unless their user asks for another. */
    private static final double SHARE_AT_DEFAULT_CELL = 0.4;

    /** Draws reach this far past the ends of a range and are brought back, so the ends get more than their share. */
    private static final double PAST_DENSEST = 0.15;

    private static final double BELOW_LEAST_SCATTER = 0.6;

    /** Along the longest side. With fewer, the lowest band of {@link Clustering} has no modes. */
    private static final int FEWEST_CELLS = 12;

    private record Cut(Example example, Box box) {}

    private final Workspace workspace;
    private final Plan plan;
    private final Variety variety;
    private final LinearPower power;
    private final Map<Cut, Volume> truths = new HashMap<>();

    Syllabus(Workspace workspace, Plan plan, LinearPower power) {
        this.workspace = workspace;
        this.plan = plan;
        this.power = power;
        variety = plan.variety();
    }

    /** Conditions, a turn and a shift at random. */
    Lesson drawn(Example example, Random random) {
        Symmetry symmetry = Symmetry.random(example.truth().box(), random);
        Range densities = variety.numberDensity();
        Range scatters = variety.massScatter();
        List<Box> boxes = boxes(example);
        double scatterShare = Math.max(0, random.nextDouble(-BELOW_LEAST_SCATTER, 1));
        return lesson(
                example,
                densities == null ? null : densities.nearest(densities.geometric(random.nextDouble(1 + PAST_DENSEST))),
                random.nextDouble() < SHARE_AT_DEFAULT_CELL
                        ? nearestDefault(boxes)
                        : boxes.get(random.nextInt(boxes.size())),
                scatters == null ? 0 : scatters.least() + scatterShare * (scatters.most() - scatters.least()),
                variety.eitherWeighting() && random.nextDouble() < SHARE_BY_NUMBER
                        ? Weighting.NUMBER
                        : plan.weighting(),
                symmetry,
                random);
    }

    /** The best data that the plan makes of a simulation, unturned: the densest, with the least scatter. */
    Lesson plain(Example example) {
        Range densities = variety.numberDensity();
        Range scatters = variety.massScatter();
        Box box = nearestDefault(boxes(example));
        return lesson(
                example,
                densities == null ? null : densities.most(),
                box,
                scatters == null ? 0 : scatters.least(),
                plan.weighting(),
                Symmetry.IDENTITY,
                new Random(0));
    }

    private static Box nearestDefault(List<Box> boxes) {
        return Collections.min(
                boxes, Comparator.comparingDouble(box -> Math.abs(box.cellSize() - Extent.DEFAULT_CELL)));
    }

    /** The grids that the network can run on, whose cells are in range and no finer than the truth's. */
    List<Box> boxes(Example example) {
        Box finest = example.truth().box();
        Grid grid = finest.grid();
        Range cells = variety.cellSize();
        int multiple = plan.architecture().gridMultiple();
        List<Box> boxes = IntStream.rangeClosed(cells == null ? grid.nx() : 4, grid.nx())
                .filter(nx -> nx * grid.ny() % grid.nx() == 0 && nx * grid.nz() % grid.nx() == 0)
                .mapToObj(nx -> new Grid(nx, nx * grid.ny() / grid.nx(), nx * grid.nz() / grid.nx()))
                .filter(candidate -> candidate.isMultipleOf(multiple) && Math.min(candidate.ny(), candidate.nz()) >= 4)
                .filter(candidate -> Math.max(candidate.nx(), Math.max(candidate.ny(), candidate.nz())) >= FEWEST_CELLS)
                .map(candidate ->
                        candidate.equals(grid) ? finest : new Box(candidate, finest.length(0) / candidate.nx()))
                .filter(box -> cells == null || Math.abs(cells.nearest(box.cellSize()) / box.cellSize() - 1) < 1e-3)
                .toList();
        if (boxes.isEmpty()) {
            throw new BadInputException("a true field has " + finest + "; training needs at least " + FEWEST_CELLS
                    + " cells a side, in multiples of " + multiple
                    + (cells == null ? "" : " that give cells of " + cells + " Mpc/h, no finer than the truth's"));
        }
        return boxes;
    }

    private Lesson lesson(
            Example example,
            @Nullable Double density,
            Box box,
            double scatter,
            Weighting weighting,
            Symmetry symmetry,
            Random random) {
        Catalogue halos = example.halos();
        if (density != null && density < halos.numberDensity()) {
            halos = halos.heaviest(density);
        }
        if (variety.redshiftSpace()) {
            halos = halos.inRedshiftSpace(Axis.of(symmetry.axes().get(2)));
        }
        float[] weights = new Distortion(null, weighting == Weighting.MASS ? scatter : 0)
                .scattered(halos.weights(weighting), random);
        Description stated = halos.description();
        Description seen = stated.ofHalos(weighting, halos.numberDensity())
                .distorted(new Distortion(
                        stated.distortion().lineOfSight(),
                        Math.hypot(scatter, stated.distortion().massScatter())));
        Volume truth = box.equals(example.truth().box())
                ? example.truth()
                : truths.computeIfAbsent(
                        new Cut(example, box),
                        cut -> workspace.tidily(() -> Resampling.resampled(workspace, example.truth(), box)));
        return new Lesson(halos, weights, truth, Conditions.of(plan.input(), box, seen, power), symmetry);
    }
}
