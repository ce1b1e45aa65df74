package org.cosmicrim.task;

import java.util.List;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Tracers;
import org.cosmicrim.forward.Lpt;
import org.cosmicrim.reconstruction.Convention;
import org.cosmicrim.reconstruction.StandardReconstruction;

/**
 * Standard reconstruction, prepared on an engine for one kind of data and one smoothing radius.
 *
 * @param bias the tracers' bias, which the caller writes before each use
 */
record StandardSetup(StandardReconstruction standard, double growth, Tensor bias) {
    static StandardSetup of(Session session, Lpt lpt, double smoothing, Convention convention) {
        return session.prepared(StandardSetup.class, List.of(lpt, smoothing, convention), () -> {
            Axis lineOfSight = lpt.lineOfSight();
            return new StandardSetup(
                    new StandardReconstruction(
                            lpt.fourier(),
                            lpt.lattice(),
                            smoothing,
                            lineOfSight,
                            lineOfSight == null ? 0 : lpt.growth().f1(),
                            convention),
                    lpt.growth().d1(),
                    lpt.fourier().workspace().column(1));
        });
    }

    /** The linear field at z = 0, from the tracers and their overdensity's spectrum. */
    Term computeField(Tensor spectrum, Tracers tracers) {
        Tensor undone = standard.undo(spectrum, bias, tracers.positions(), tracers.weights());
        return standard.unbiased(undone, bias).times(1 / growth);
    }
}
