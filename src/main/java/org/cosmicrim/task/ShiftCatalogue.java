package org.cosmicrim.task;

import java.util.stream.IntStream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Progress;
import org.cosmicrim.compute.Points;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Extent;
import org.cosmicrim.field.Fourier;
import org.cosmicrim.reconstruction.StandardReconstruction;
import org.jspecify.annotations.Nullable;

/** The two catalogues of standard reconstruction, for clustering codes that count pairs or paint their own grids. */
public record ShiftCatalogue(Halos halos, @Nullable LinearPower power, StandardSettings settings)
        implements Task<ShiftCatalogue.Shifted> {
    /** A coarser lattice would be read back as a catalogue that leaves slabs of its box empty. */
    private static final int FEWEST_CELLS = 20;

    /**
     * Both are wrapped into the box. The {@code halos} keep their rows and masses. The {@code lattice}, one point for
     * each cell, takes the place of shifted randoms.
     */
    public record Shifted(Catalogue halos, Catalogue lattice) {}

    public ShiftCatalogue {
        if (!(halos.data() instanceof Catalogue)) {
            throw new BadInputException("a volume has no halos to shift; give the catalogue");
        }
        if (IntStream.range(0, 3).anyMatch(axis -> halos.box().grid().side(axis) < FEWEST_CELLS)) {
            throw new BadInputException("a grid of " + halos.box().grid() + " is too coarse a lattice to shift;"
                    + " give at least " + FEWEST_CELLS + " cells a side (--grid)");
        }
    }

    @Override
    public Shifted perform(Session session, Progress progress) {
        ReconstructStandard.Preparation prepared =
                new ReconstructStandard(halos, power, settings.withoutTuning()).prepare(session);
        Fourier fourier = prepared.lpt().fourier();
        String step = " shifted by " + prepared.step();
        // The flow may come from one row for each host, but every row moves with it.
        Catalogue given = (Catalogue) halos.input();
        StandardReconstruction.Shifted shifted = prepared.setup()
                .standard()
                .shift(
                        fourier.spectrum(prepared.staged().observation().overdensity()),
                        prepared.setup().bias(),
                        fourier.workspace().upload(new Shape(3, given.count(), 1), given.positions()));
        Description data = halos.description();
        Extent extent = given.extent();
        return new Shifted(
                Catalogue.computed(
                        wrapped(shifted.tracers(), extent), null, given.masses(), extent, data.after("halos" + step)),
                Catalogue.computed(
                        wrapped(shifted.lattice(), extent),
                        null,
                        null,
                        extent,
                        data.ofHalos(null, null).after("lattice" + step)));
    }

    private static float[] wrapped(Tensor positions, Extent extent) {
        float[] values = positions.toArray();
        int count = values.length / 3;
        for (int i = 0; i < values.length; i++) {
            values[i] = Points.wrapped(values[i], (float) extent.side(i / count));
        }
        return values;
    }
}
