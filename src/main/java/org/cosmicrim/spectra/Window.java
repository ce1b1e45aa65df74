package org.cosmicrim.spectra;

import org.cosmicrim.field.Mode;

/** How a field came onto its grid, and so what the grid did to its power. */
public enum Window {
    NONE,
    /** Cloud-in-cell. */
    PAINTED,
    /** Cloud-in-cell on two grids half a cell apart, which cancels the odd aliases. */
    INTERLACED;

    /**
     * The squared window summed over a mode's aliases. It is exactly the factor on a flat spectrum such as shot noise,
     * and tends to the squared window itself where the aliases are weak.
     */
    double damping(Mode mode, double cellSize) {
        if (this == NONE) {
            return 1;
        }
        double all = 1; // Σ W²(k + 2·n·k_Nyquist)
        double alternating = 1; // the same with signs (−1)ⁿ
        for (int axis = 0; axis < 3; axis++) {
            double cosine = Math.cos(mode.k(axis) * cellSize / 2);
            all *= (1 + 2 * cosine * cosine) / 3;
            alternating *= cosine * (5 + cosine * cosine) / 6;
        }
        return this == PAINTED ? all : (all + alternating) / 2;
    }
}
