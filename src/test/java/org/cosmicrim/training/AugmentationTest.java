package org.cosmicrim.training;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cosmicrim.Fixtures;
import org.cosmicrim.compute.EngineChoice;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.compute.Multipliers;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.Growth;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Extent;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.field.Symmetry;
import org.cosmicrim.field.Volume;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.reconstruction.Conditions;
import org.cosmicrim.reconstruction.InputKind;
import org.junit.jupiter.api.Test;

class AugmentationTest {
    /** Halos weighted by a smooth field paint that field, so after any motion the two must still agree. */
    @Test
    void halosAndTruthMoveTogetherUnderAll48Symmetries() {
        Box box = Box.cube(9, 45);
        int cells = box.grid().cells();
        try (Workspace workspace = new Workspace(EngineChoice.ND4J.start())) {
            Fourier fourier = new Fourier(workspace, box);
            Lpt lpt = new Lpt(fourier, Growth.at(Cosmology.DEFAULT, 0));
            Multipliers longWaves = fourier.filter(mode -> mode.k() > 0 && mode.k() < 0.16 ? 1 : 0);
            float[] field = fourier.field(longWaves.toSpectrum(workspace.column(Fixtures.gaussian(cells, 1))))
                    .toArray();
            float[] positions = Arrays.copyOf(lpt.lattice().toArray(), 3 * cells);
            Catalogue halos = new Catalogue(
                    positions, null, Fixtures.tabulate(cells, i -> 1 + field[i]), Extent.cube(45), Description.UNKNOWN);
            Volume truth = new Volume(field, box, Description.UNKNOWN);
            Conditions conditions =
                    Conditions.of(InputKind.CATALOGUE, box, Description.UNKNOWN, LinearPower.of(Cosmology.DEFAULT));
            Stage stage = new Stage(lpt, InputKind.CATALOGUE, cells + 5);
            Random random = new Random(1);
            Set<List<Object>> seen = new HashSet<>();
            for (int draw = 0; draw < 400; draw++) {
                Symmetry symmetry = Symmetry.random(box, random);
                if (seen.add(List.of(symmetry.axes(), symmetry.mirrored()))) {
                    stage.load(new Lesson(halos, halos.weights(Weighting.MASS), truth, conditions, symmetry));
                    Fixtures.assertClose(
                            fourier.field(stage.truthSpectrum()).toArray(),
                            stage.observation().overdensity().toArray(),
                            0.08);
                }
            }
            assertEquals(48, seen.size());
        }
    }

    @Test
    void onlyEqualSidesAreSwapped() {
        Random random = new Random(2);
        Box box = new Box(new Grid(8, 12, 8), 1);
        Set<List<Integer>> orders = Stream.generate(
                        () -> Symmetry.random(box, random).axes())
                .limit(50)
                .collect(Collectors.toSet());
        assertEquals(Set.of(List.of(0, 1, 2), List.of(2, 1, 0)), orders);
    }
}
