package org.cosmicrim.training;

import java.util.List;
import org.cosmicrim.compute.Sums;
import org.cosmicrim.compute.Tensor;
import org.cosmicrim.compute.Term;
import org.cosmicrim.field.Box;

/** What training lowers. */
interface PathLoss {
    /** Takes the spectra of the estimates after each step, and of the truth. */
    Tensor of(List<Tensor> path, Tensor truth);

    /** The paper's: the squared error summed over the steps, here per cell and step. */
    static PathLoss squaredError(Box box) {
        return (path, truth) -> Sums.all(Term.sum(path.stream()
                        .map(estimate -> estimate.minus(truth).squared())
                        .toList())
                .times(1.0 / box.grid().cells() / path.size()));
    }
}
