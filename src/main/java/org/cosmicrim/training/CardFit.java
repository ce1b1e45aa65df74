package org.cosmicrim.training;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Scope;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.Curve;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.forward.Calibration;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.reconstruction.Clustering;
import org.cosmicrim.reconstruction.Coverage;
import org.cosmicrim.reconstruction.HaloFingerprint;
import org.cosmicrim.reconstruction.ModelCard;
import org.cosmicrim.reconstruction.Range;
import org.cosmicrim.reconstruction.RimInputs;
import org.cosmicrim.reconstruction.Trends;
import org.cosmicrim.spectra.Bands;
import org.cosmicrim.spectra.Shell;
import org.jspecify.annotations.Nullable;

/** Fits what needs no gradient descent: the bias and noise, the start's Wiener filter, and how the data cluster. */
record CardFit(Plan plan, List<Example> examples, Syllabus syllabus, Classrooms classrooms) {
    private static final int FEWEST_DRAWS = 60;
    private static final int MOST_DRAWS = 600;

    /** A network that is told its conditions adjusts the start by them, so it keeps the one that its parent knows. */
    ModelCard card(@Nullable ModelCard parent, String command) {
        List<Lesson> all = examples.stream().map(syllabus::plain).toList();
        Lesson first = all.get(0);
        List<Lesson> alike = all.stream()
                .filter(lesson -> lesson.truth.box().matches(first.truth.box())
                        && first.conditions.mismatches(lesson.conditions).isEmpty())
                .toList();
        double density = alike.stream().collect(Collectors.averagingDouble(lesson -> lesson.halos.numberDensity()));
        Coverage coverage = plan.variety().varies() ? coverage(all) : null;
        ModelCard inherited = coverage == null ? null : parent;
        Calibration calibration = inherited == null ? calibration(alike) : inherited.calibration();
        return new ModelCard(
                plan.architecture(),
                first.conditions.ofHalos(plan.weighting(), density),
                Clustering.of(
                        alike.stream()
                                .map(lesson -> fingerprint(lesson).bands())
                                .toList(),
                        first.truth.box()),
                calibration,
                inherited == null ? wiener(alike, calibration) : inherited.startFilter(),
                coverage,
                command);
    }

    private Calibration calibration(List<Lesson> alike) {
        return Calibration.fit(
                classrooms.loaded(alike.get(0)).lpt(),
                alike.stream()
                        .<Supplier<Calibration.Pair>>map(lesson -> () -> {
                            Stage stage = classrooms.loaded(lesson);
                            return new Calibration.Pair(
                                    stage.lpt().fourier().field(stage.truthSpectrum()),
                                    stage.observation().overdensity());
                        })
                        .toList());
    }

    private HaloFingerprint fingerprint(Lesson lesson) {
        Stage stage = classrooms.loaded(lesson);
        Fourier fourier = stage.lpt().fourier();
        return fourier.workspace()
                .tidily(() -> HaloFingerprint.of(
                        fourier, Clustering.bands(fourier), stage.observation().overdensity()));
    }

    private Curve wiener(List<Lesson> alike, Calibration calibration) {
        Lpt lpt = classrooms.loaded(alike.get(0)).lpt();
        Fourier fourier = lpt.fourier();
        RimInputs inputs = new RimInputs(lpt, plan.input());
        Bands shells = Bands.allShells(fourier);
        List<List<Shell>> cross = new ArrayList<>();
        List<List<Shell>> auto = new ArrayList<>();
        for (Lesson lesson : alike) {
            Scope scope = fourier.workspace().scope();
            try (scope) {
                Stage stage = classrooms.loaded(lesson);
                Tensor start = inputs.unfilteredStart(
                        stage.observation(), Term.of(calibration.bias().eulerian(lpt.growth())));
                cross.add(shells.crossPower(start, stage.truthSpectrum()));
                auto.add(shells.power(start));
            }
        }
        Curve crossPower = Shell.meanCurve(cross, fourier.box());
        Curve autoPower = Shell.meanCurve(auto, fourier.box());
        return new Curve(
                autoPower.x(),
                IntStream.range(0, autoPower.y().size())
                        .mapToObj(i -> crossPower.y().get(i) / (autoPower.y().get(i) + 1e-12))
                        .toList());
    }

    private Coverage coverage(List<Lesson> best) {
        Random random = new Random(plan.seed());
        Map<Weighting, List<Trends.Measured>> measured = new EnumMap<>(Weighting.class);
        for (int i = 0; i < Math.min(MOST_DRAWS, Math.max(FEWEST_DRAWS, 10 * examples.size())); i++) {
            Lesson lesson = syllabus.drawn(examples.get(i % examples.size()), random);
            Workspace workspace = classrooms.loaded(lesson).lpt().fourier().workspace();
            measured.computeIfAbsent(Objects.requireNonNull(lesson.conditions.weighting()), key -> new ArrayList<>())
                    .add(workspace.tidily(() -> new Trends.Measured(
                            lesson.conditions,
                            lesson.truth.box().volume(),
                            fingerprint(lesson),
                            calibration(List.of(lesson)))));
        }
        Map<Weighting, Trends> trends = new EnumMap<>(Weighting.class);
        measured.forEach((weighting, boxes) -> trends.put(weighting, Trends.fit(boxes)));
        Range densities = Range.of(
                best.stream().map(lesson -> lesson.halos.numberDensity()).toList());
        Range asked = Objects.requireNonNullElse(plan.variety().numberDensity(), densities);
        Range scatters = Range.of(
                best.stream().map(lesson -> lesson.conditions.massScatter()).toList());
        Range added = Objects.requireNonNullElse(plan.variety().massScatter(), scatters);
        return new Coverage(
                new Range(Math.min(asked.least(), densities.least()), densities.most()),
                Range.of(best.stream()
                        .map(lesson -> lesson.conditions.redshift())
                        .toList()),
                Range.of(examples.stream()
                        .flatMap(e -> syllabus.boxes(e).stream())
                        .map(Box::cellSize)
                        .toList()),
                new Range(scatters.least(), Math.max(scatters.most(), added.most())),
                trends);
    }
}
