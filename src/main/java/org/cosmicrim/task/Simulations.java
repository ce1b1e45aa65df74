package org.cosmicrim.task;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.cosmicrim.BadInputException;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Volume;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.io.ReadingChoices;
import org.cosmicrim.training.Example;
import org.jspecify.annotations.Nullable;

/** Boxes whose truth is known, for training and calibration. They share a cosmology. */
public record Simulations(List<Path> files, List<Example> examples, Weighting weighting, Description description) {
    private static final String HALOS = "-halos";

    /** Reads each STEM-halos.fits with the STEM-initial.fits beside it. Null choices come from the files. */
    public static Simulations read(List<Path> catalogues, @Nullable Weighting weighting, ReadingChoices choices) {
        Double redshift = choices.redshift();
        List<Example> examples = new ArrayList<>();
        for (Path file : catalogues) {
            Catalogue stated = choices.readCatalogue(file);
            Catalogue halos = stated.selectRows(Objects.requireNonNullElse(weighting, stated.defaultWeighting()))
                    .described(stated.description().atRedshift(redshift));
            Volume truth = readTruth(truthBeside(file), ReadingChoices.of(choices.boxSize(), null));
            Example example = BadInputException.naming(file, () -> new Example(halos, truth));
            Example first = examples.isEmpty() ? example : examples.get(0);
            if (!halos.description()
                    .cosmologyOrDefault()
                    .equals(first.halos().description().cosmologyOrDefault())) {
                throw new BadInputException(file + ": its cosmology differs from that of " + catalogues.get(0)
                        + "; give boxes of one cosmology");
            }
            if (halos.description().distortion().lineOfSight() != null) {
                throw new BadInputException(
                        file
                                + ": it is in redshift space; give real positions with velocities, which training distorts (--redshift-space)");
            }
            BadInputException.naming(
                    file,
                    () -> halos.weights(
                            Objects.requireNonNullElse(weighting, first.halos().defaultWeighting())));
            examples.add(example);
        }
        Catalogue first = examples.get(0).halos();
        Weighting chosen = Objects.requireNonNullElse(weighting, first.defaultWeighting());
        double density = examples.stream()
                .collect(Collectors.averagingDouble(example -> example.halos().numberDensity()));
        return new Simulations(
                catalogues,
                examples,
                chosen,
                first.description().atRedshift(redshift).ofHalos(chosen, density));
    }

    /** A true linear field, extrapolated to z = 0. */
    public static Volume readTruth(Path file, ReadingChoices choices) {
        return BadInputException.naming(file, () -> choices.readVolume(file).asLinearToday());
    }

    private static Path truthBeside(Path catalogue) {
        String name = catalogue.getFileName().toString();
        int at = name.lastIndexOf(HALOS);
        if (at < 0) {
            throw new BadInputException(
                    catalogue
                            + ": cannot tell which true field goes with this; name the pair STEM-halos.fits and STEM-initial.fits");
        }
        return catalogue.resolveSibling(name.substring(0, at) + "-initial" + name.substring(at + HALOS.length()));
    }

    /** For work on one kind of data. Halos that will be cut to one density may differ in it. */
    void requireAlike(boolean anyDensity) {
        Example first = examples.get(0);
        for (int i = 1; i < examples.size(); i++) {
            Catalogue halos = examples.get(i).halos();
            if (!examples.get(i).truth().box().matches(first.truth().box())
                    || Math.abs(halos.description().redshiftOrZero() - description.redshiftOrZero()) > 1e-3
                    || (!anyDensity
                            && Math.abs(halos.numberDensity() / first.halos().numberDensity() - 1) > 0.15)) {
                throw new BadInputException(
                        files.get(i) + ": its grid, redshift or number density differs from that of " + files.get(0)
                                + "; give boxes of one kind");
            }
        }
    }

    public Box box() {
        return examples.get(0).truth().box();
    }
}
