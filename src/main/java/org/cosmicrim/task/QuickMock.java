package org.cosmicrim.task;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.Growth;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Content;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.GaussianField;
import org.cosmicrim.field.Resampling;
import org.cosmicrim.field.Tracers;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.forward.Motion;
import org.cosmicrim.mock.Simulation;
import org.cosmicrim.reconstruction.Clustering;
import org.cosmicrim.reconstruction.HaloFingerprint;
import org.cosmicrim.spectra.Bands;
import org.cosmicrim.spectra.Comparison;
import org.cosmicrim.training.Example;

/**
 * How well an optimiser does on halos like the data's, from one trial on a small N-body mock with their cell size,
 * redshift, cosmology, number density and weighting. Gaussian noise on the forward model will not do for a mock: by
 * mass, it hides far more of the field than real halos do.
 */
record QuickMock(AmplitudeTrial trial, Description data) {
    private static final int PARTICLES = 128;
    private static final int STEPS = 10;
    private static final int MEMBERS = 20;
    private static final int FEWEST_CELLS = 16;
    private static final int MOST_CELLS = 48;
    private static final double MOST_HALOS_A_PARTICLE = 0.008;

    /** In (h/Mpc)³, for a volume that states none. The mock is resolved for the first, and thinned to the others. */
    private static final List<Double> DENSITIES = List.of(3e-3, 2e-3, 1e-3, 5e-4, 2.5e-4, 1.2e-4, 6e-5, 3e-5);

    /** Returns the shells of the trial's comparison with its truth. {@code overdensity} is the data's. */
    List<Comparison.Row> runTrial(Tensor overdensity, Progress progress) {
        Motion real = trial.annealing().model().motion();
        Workspace workspace = real.fourier().workspace();
        HaloFingerprint seen = HaloFingerprint.of(real.fourier(), Clustering.bands(real.fourier()), overdensity);
        Double stated = data.numberDensity();
        List<Double> densities = stated == null ? DENSITIES : List.of(stated);
        Box box = box(real.fourier().box().cellSize(), Objects.requireNonNullElse(stated, 1e-3), real.growth());
        Example mock = workspace.tidily(() -> simulate(workspace, box, densities.get(0), progress.part(0, 2)));
        return workspace.tidily(() -> {
            Fourier fourier = new Fourier(workspace, box);
            Bands bands = Clustering.bands(fourier);
            Tensor halos = Arrays.stream(Weighting.values())
                    .filter(weighting -> data.weighting() == null || data.weighting() == weighting)
                    .flatMap(weighting ->
                            densities.stream().map(density -> painted(workspace, mock, density, weighting)))
                    .min(Comparator.comparingDouble(
                            field -> HaloFingerprint.of(fourier, bands, field).distance(seen)))
                    .orElseThrow();
            return trial.run(fourier, halos, workspace.column(mock.truth().values()), progress.part(1, 2));
        });
    }

    /** As large as still resolves the lightest halo. Its mass times n̄ is about 0.05·D1² of the mean density. */
    private static Box box(double cellSize, double density, Growth growth) {
        double spacing = Math.cbrt(0.05 * growth.d1() * growth.d1() / (density * MEMBERS));
        long cells = Math.max(FEWEST_CELLS, Math.min(MOST_CELLS, 4 * Math.round(PARTICLES * spacing / cellSize / 4)));
        return new Box(Grid.cube((int) cells), cellSize);
    }

    private Example simulate(Workspace workspace, Box box, double density, Progress progress) {
        Fourier fourier = new Fourier(workspace, Box.cube(PARTICLES, box.length(0)));
        // A user's table need not reach the mock's shortest waves.
        LinearPower power = LinearPower.of(data.cosmologyOrDefault());
        Tensor linear = GaussianField.spectrum(fourier, power::at, trial.seed());
        Description drawn = data.derived(Content.LINEAR, 0);
        double allowed = Math.max(
                Math.min(density, MOST_HALOS_A_PARTICLE * fourier.box().grid().cells() / box.volume()),
                2 / box.volume());
        Catalogue halos = new Simulation(
                        fourier.box(),
                        STEPS,
                        Mock.MESH_FACTOR,
                        List.of(data.redshiftOrZero()),
                        allowed,
                        data.cosmologyOrDefault())
                .halos(fourier, linear, drawn, progress.withoutNotes())
                .get(0);
        return new Example(halos, Resampling.resampled(linear, fourier.box(), box, drawn));
    }

    private Tensor painted(Workspace workspace, Example mock, double density, Weighting weighting) {
        Catalogue halos = mock.halos()
                .heaviest(Math.max(
                        Math.min(density, mock.halos().numberDensity()),
                        1 / mock.halos().extent().volume()));
        Axis lineOfSight = data.distortion().lineOfSight();
        Tracers tracers =
                Tracers.of(workspace, lineOfSight == null ? halos : halos.inRedshiftSpace(lineOfSight), weighting);
        if (weighting == Weighting.MASS) {
            tracers.weights().write(data.distortion().scattered(halos.weights(weighting), new Random(trial.seed())));
        }
        return tracers.overdensity(mock.truth().box());
    }
}
