package org.cosmicrim.task;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;
import org.cosmicrim.io.OutputGuard;
import org.cosmicrim.io.OutputKind;

/** Where one redshift of a mock is written, under the names that training looks for. */
public record MockFiles(Path halos, Path initial) {
    /** A pair for each redshift, having refused any that could not be written or would replace a user's file. */
    public static List<MockFiles> checked(String stem, List<Double> redshifts, List<Path> inputs, boolean overwrite) {
        List<MockFiles> pairs = redshifts.stream()
                .map(z -> redshifts.size() == 1 ? stem : stem + "-z" + Numbers.brief(z))
                .map(name -> new MockFiles(Path.of(name + "-halos.fits"), Path.of(name + "-initial.fits")))
                .toList();
        if (Set.copyOf(pairs).size() < pairs.size()) {
            throw new BadInputException("two redshifts agree to four digits and would share a file; leave one out");
        }
        OutputGuard guard = new OutputGuard(inputs, overwrite);
        for (MockFiles pair : pairs) {
            guard.reserve(pair.halos, OutputKind.SIMULATED_CATALOGUE);
            guard.reserve(pair.initial, OutputKind.INITIAL_FIELD);
        }
        return pairs;
    }
}
