package org.cosmicrim.io;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.jhdf.api.DatasetCreationOptions;
import io.jhdf.api.WritableGroup;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.cosmicrim.compute.Points;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.field.Box;
import org.cosmicrim.forward.InitialConditions;

/** Writes initial conditions in Gadget's HDF5 format: one file of type 1 particles, in Mpc/h, 10¹⁰ Msun/h and km/s. */
public final class GadgetInitialConditions {
    /** The dataset that holds the history, and marks the file as ours. */
    private static final String OURS = "CosmicRIM";

    private static final double MASS_UNIT = 1e10;
    private static final int CHUNK_ROWS = 1 << 16;

    private GadgetInitialConditions() {}

    static boolean isOurs(Path file) {
        try (HdfFile hdf = new HdfFile(file)) {
            return hdf.getChildren().containsKey(OURS);
        }
    }

    public static void write(InitialConditions particles, Path file) {
        FileAccess.writeByPath(file, partial -> {
            try (WritableHdfFile hdf = HdfFile.write(partial)) {
                putHeader(hdf.putGroup("Header"), particles);
                putParticles(hdf.putGroup("PartType1"), particles);
                // jHDF damages a file whose last node is an empty group, and it puts this name after Header.
                hdf.putDataset(OURS, particles.description().history().toArray(String[]::new));
            }
        });
    }

    private static void putHeader(WritableGroup header, InitialConditions particles) {
        Box box = particles.box();
        Cosmology cosmology = particles.description().cosmologyOrDefault();
        double redshift = particles.description().redshiftOrZero();
        long[] counts = {0, box.grid().cells(), 0, 0, 0, 0};
        header.putAttribute("NumPart_ThisFile", counts, true);
        header.putAttribute("NumPart_Total", counts, true);
        header.putAttribute("NumPart_Total_HighWord", new int[counts.length], true);
        header.putAttribute("NumFilesPerSnapshot", 1);
        header.putAttribute("MassTable", new double[] {0, box.cellMass(cosmology) / MASS_UNIT, 0, 0, 0, 0});
        header.putAttribute("BoxSize", box.length(0));
        header.putAttribute("Redshift", redshift);
        header.putAttribute("Time", 1 / (1 + redshift));
        header.putAttribute("Omega0", cosmology.omegaMatter());
        header.putAttribute("OmegaLambda", 1 - cosmology.omegaMatter());
        header.putAttribute("HubbleParam", cosmology.hubble());
        for (String flag : List.of("Cooling", "Entropy_ICs", "Feedback", "Metals", "Sfr", "StellarAge")) {
            header.putAttribute("Flag_" + flag, 0);
        }
    }

    private static void putParticles(WritableGroup group, InitialConditions particles) {
        int count = particles.box().grid().cells();
        float side = (float) particles.box().length(0);
        double perRootA = Math.sqrt(1 + particles.description().redshiftOrZero()); // Gadget stores v/√a
        // Unchunked, the library would make a system call for each particle.
        DatasetCreationOptions chunked = DatasetCreationOptions.builder()
                .chunkDimensions(Math.min(count, CHUNK_ROWS), 3)
                .build();
        group.putDataset("Coordinates", rows(particles.positions(), x -> Points.wrapped((float) x, side)), chunked);
        group.putDataset("Velocities", rows(particles.velocities(), v -> v * perRootA), chunked);
        group.putDataset(
                "ParticleIDs",
                IntStream.rangeClosed(1, count).toArray(),
                DatasetCreationOptions.builder().unsigned().build());
    }

    private static float[][] rows(float[] planes, DoubleUnaryOperator stored) {
        float[][] rows = new float[planes.length / 3][3];
        for (int i = 0; i < rows.length; i++) {
            for (int axis = 0; axis < 3; axis++) {
                rows[i][axis] = (float) stored.applyAsDouble(planes[axis * rows.length + i]);
            }
        }
        return rows;
    }
}
