package org.cosmicrim.mock;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.cosmicrim.compute.Groups;
import org.cosmicrim.compute.Points;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Distortion;
import org.cosmicrim.forward.Particles;

/** Turns the particles of a cubic box, one for each of its cells, into a catalogue of friends-of-friends halos. */
record HaloFinder(Box box, Cosmology cosmology) {
    /** In mean particle spacings. */
    private static final double LINKING_LENGTH = 0.2;

    static final int FEWEST_MEMBERS = 10;

    /** At most {@code wanted} halos, heaviest first, at their centres of mass and with their mean velocities. */
    Catalogue heaviest(Particles particles, double redshift, long wanted) {
        float side = (float) box.length(0);
        Groups groups = Groups.of(
                new Groups.Linking(side, (float) (LINKING_LENGTH * box.cellSize()), FEWEST_MEMBERS),
                particles.positions(),
                particles.rates());
        int found = groups.sizes().length;
        if (found == 0) {
            throw new BadInputException("no halo of " + FEWEST_MEMBERS + " particles has formed by z = "
                    + Numbers.brief(redshift) + "; use more particles or steps, a smaller box, or a lower redshift");
        }
        int[] chosen = largest(groups.sizes(), wanted);
        int count = chosen.length;
        double velocityPerRate = Particles.velocityPerRate(cosmology, redshift);
        float[] centres = new float[3 * count];
        float[] velocities = new float[3 * count];
        for (int i = 0; i < 3 * count; i++) {
            int from = i / count * found + chosen[i % count];
            centres[i] = Points.wrapped(groups.centres()[from], side);
            velocities[i] = (float) (velocityPerRate * groups.rates()[from]);
        }
        double particleMass = box.cellMass(cosmology);
        float[] masses = new float[count];
        IntStream.range(0, count).forEach(halo -> masses[halo] = (float) (groups.sizes()[chosen[halo]] * particleMass));
        Description description =
                new Description(null, redshift, cosmology, null, null, Distortion.NONE, null, List.of());
        return Catalogue.computed(centres, velocities, masses, box.extent(), description);
    }

    /** The largest groups. Equal ones are shuffled, so that a cut among them favours no part of the box. */
    private static int[] largest(int[] sizes, long wanted) {
        List<Integer> shuffled =
                IntStream.range(0, sizes.length).boxed().collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(shuffled, new Random(0));
        long[] keys = new long[sizes.length];
        Arrays.parallelSetAll(keys, place -> (long) -sizes[shuffled.get(place)] << 32 | place);
        Arrays.parallelSort(keys);
        return Arrays.stream(keys)
                .limit(wanted)
                .mapToInt(key -> shuffled.get((int) key))
                .toArray();
    }
}
