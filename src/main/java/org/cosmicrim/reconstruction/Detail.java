package org.cosmicrim.reconstruction;

import java.util.List;
import org.cosmicrim.compute.Points;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.field.Box;

/** The three densities that the default network reads where each cell lands. */
sealed interface Detail {
    /** Their values at the positions, as three planes in all. */
    List<Tensor> read(Tensor positions);

    /** Those that {@link #read} uses. */
    List<Tensor> tensors();

    record Painted(Box box, Tensor fields) implements Detail {
        @Override
        public List<Tensor> read(Tensor positions) {
            return List.of(box.points(positions).read(fields));
        }

        @Override
        public List<Tensor> tensors() {
            return List.of(fields);
        }
    }

    /** On a catalogue's fine grid the three take 24 floats a cell, so for a large box only one exists at a time. */
    record Unpainted(Box box, Points halos, Tensor weights) implements Detail {
        @Override
        public List<Tensor> read(Tensor positions) {
            return weights.planes().stream()
                    .map(plane -> weights.workspace()
                            .scoped(() -> box.points(positions).read(halos.paint(plane))))
                    .toList();
        }

        @Override
        public List<Tensor> tensors() {
            return List.of(halos.positions(), weights);
        }
    }
}
