package org.cosmicrim.training;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.cosmicrim.compute.Resident;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.Growth;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.reconstruction.Conditions;
import org.cosmicrim.reconstruction.InputKind;

/** The tables and staging tensors for each grid and redshift that lessons come in. They are made when first needed. */
final class Classrooms {
    private record Key(Box box, double redshift) {}

    private final Workspace workspace;
    private final InputKind input;
    private final List<Example> examples;
    private final Map<Key, Stage> stages = new HashMap<>();
    private final List<Resident<?>> held = new ArrayList<>();

    Classrooms(Workspace workspace, InputKind input, List<Example> examples) {
        this.workspace = workspace;
        this.input = input;
        this.examples = examples;
        workspace.whenScopeCloses(() -> held.forEach(Resident::close));
    }

    /** The stage for the lesson, with the lesson on it. */
    Stage loaded(Lesson lesson) {
        Conditions conditions = lesson.conditions;
        Box box = lesson.truth.box();
        Stage stage = stages.computeIfAbsent(
                new Key(box, conditions.redshift()),
                key -> lasting(() -> {
                    Growth growth = Growth.at(conditions.cosmology(), conditions.redshift());
                    int capacity = examples.stream()
                            .map(Example::halos)
                            .filter(halos -> halos.extent().equals(lesson.halos.extent()))
                            .mapToInt(Catalogue::count)
                            .max()
                            .orElseThrow();
                    return new Stage(
                            new Lpt(new Fourier(workspace, box), growth, conditions.redshiftSpace() ? Axis.Z : null),
                            input,
                            capacity);
                }));
        stage.load(lesson);
        return stage;
    }

    /** Makes something whose tensors last as long as the scope that this was made in. */
    <T> T lasting(Supplier<T> make) {
        Resident<T> resident = new Resident<>(workspace, make);
        held.add(resident);
        return resident.value();
    }
}
