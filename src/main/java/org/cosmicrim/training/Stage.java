package org.cosmicrim.training;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Stack;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Symmetry;
import org.cosmicrim.field.Tracers;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.reconstruction.InputKind;
import org.cosmicrim.reconstruction.Observation;

/** The tensors into which one lesson at a time is loaded. They never move, so an update on them can be replayed. */
final class Stage {
    private final Lpt lpt;
    private final InputKind kind;

    private final Tracers halos;
    private final Tensor turnedTruth;
    private final Tensor shift;
    private final List<Tensor> wavevector;

    /** Catalogues shorter than {@code capacity} are filled up with halos of no weight. */
    Stage(Lpt lpt, InputKind kind, int capacity) {
        this.lpt = lpt;
        this.kind = kind;

        Fourier fourier = lpt.fourier();
        Workspace workspace = fourier.workspace();
        halos = new Tracers(workspace.allocate(new Shape(3, capacity, 1)), workspace.allocate(Shape.column(capacity)));
        turnedTruth = workspace.allocate(Shape.column(fourier.box().grid().cells()));
        shift = workspace.allocate(new Shape(3, 1, 1));
        wavevector = IntStream.range(0, 3)
                .mapToObj(axis -> fourier.table(mode -> mode.isInside() ? mode.k(axis) : 0))
                .toList();
    }

    Lpt lpt() {
        return lpt;
    }

    void load(Lesson lesson) {
        Symmetry symmetry = lesson.symmetry;
        int capacity = halos.weights().shape().rows();
        float[] positions = symmetry.move(lesson.halos, capacity);
        float[] weights = Arrays.copyOf(lesson.weights, capacity);
        float[] truth = symmetry.turn(lesson.truth.values(), lesson.truth.box().grid());
        halos.positions().write(positions);
        halos.weights().write(weights);
        turnedTruth.write(truth);
        shift.write(
                symmetry.shift().get(0),
                symmetry.shift().get(1),
                symmetry.shift().get(2));
    }

    Observation observation() {
        Observation ofHalos = Observation.ofHalos(halos, lpt.fourier().box());
        return kind == InputKind.CATALOGUE ? ofHalos : Observation.ofVolume(ofHalos.overdensity(), lpt.lattice());
    }

    /** The truth's spectrum times exp(−i·k·shift). */
    Tensor truthSpectrum() {
        return lpt.fourier().workspace().scoped(() -> {
            List<Term> parts = lpt.fourier().spectrum(turnedTruth).chunks(2);
            Term phase = Term.sum(IntStream.range(0, 3)
                    .mapToObj(axis -> wavevector
                            .get(axis)
                            .chunks(2)
                            .get(0)
                            .times(shift.planes().get(axis)))
                    .toList());
            Term cos = phase.cos();
            Term sin = phase.sin();
            Term real = parts.get(0).times(cos).plus(parts.get(1).times(sin));
            return Stack.channels(List.of(
                            real, parts.get(1).times(cos).minus(parts.get(0).times(sin))))
                    .evaluate();
        });
    }
}
