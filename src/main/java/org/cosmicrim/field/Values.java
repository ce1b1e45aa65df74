package org.cosmicrim.field;

import java.util.DoubleSummaryStatistics;
import org.cosmicrim.BadInputException;
import org.cosmicrim.Numbers;

/** What a density volume's voxels hold. */
public enum Values {
    /** Told from their mean and minimum, where that is clear. */
    AUTO,
    /** δ, with any constant offset. */
    OVERDENSITY,
    /** 1 + δ or counts: anything in proportion to the density. */
    DENSITY;

    public Volume toOverdensity(Volume volume) {
        DoubleSummaryStatistics statistics = volume.statistics();
        double mean = statistics.getAverage();
        if (this == DENSITY && !(mean > 1e-3 * (statistics.getMax() - statistics.getMin()))) {
            throw new BadInputException("the voxels have mean " + Numbers.brief(mean)
                    + ", too low for a density; say that they are an overdensity (--values overdensity)");
        }
        Volume converted =
                switch (this) {
                    case AUTO -> volume;
                    case OVERDENSITY -> volume.rescaled(1, -mean);
                    case DENSITY -> volume.rescaled(1 / mean, -1);
                };
        return converted.asOverdensity();
    }
}
