package org.cosmicrim.mock;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import org.cosmicrim.Fixtures;
import org.cosmicrim.compute.EngineChoice;
import org.cosmicrim.compute.Shape;
import org.cosmicrim.compute.Workspace;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.forward.Particles;
import org.junit.jupiter.api.Test;

class HaloFinderTest {
    @Test
    void aHaloAcrossTheEdgeHasItsMassCentreAndVelocity() {
        Box box = Box.cube(8, 16);
        try (Workspace workspace = new Workspace(EngineChoice.ND4J.start())) {
            float[] at = box.lattice(workspace).toArray();
            float[] rates = new float[at.length];
            for (int i = 0; i < 32; i++) { // chains of 12 and 20, the second from x = 13 to 17.75
                at[i] = i < 12 ? 4 + 0.25f * i : (10 + 0.25f * i) % 16;
                at[512 + i] = 5;
                at[1024 + i] = 7;
                rates[512 + i] = i;
            }
            Shape shape = new Shape(3, 512, 1);
            Particles particles = new Particles(workspace.upload(shape, at), workspace.upload(shape, rates));
            Catalogue halos = new HaloFinder(box, new Cosmology(1, 0.05, 0.7, 1, 0.8)).heaviest(particles, 3, 5);
            assertArrayEquals(new float[] {15.375f, 5.375f, 5, 5, 7, 7}, halos.positions(), 1e-5f);
            // a·H is 200 km/s for each Mpc/h at z = 3, and a particle stands for 8 (Mpc/h)³ at the critical density.
            assertArrayEquals(new float[] {0, 0, 4300, 1100, 0, 0}, halos.velocities(), 1e-2f);
            Fixtures.assertClose(Fixtures.tabulate(2, i -> 8 * (20 - 8 * i) * 2.775e11), halos.masses(), 1e-3);
        }
    }
}
