package org.cosmicrim.training;

import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Symmetry;
import org.cosmicrim.field.Volume;
import org.cosmicrim.reconstruction.Conditions;

/** One update's data before it is turned and shifted: the halos as observed, their weights, and the truth. */
final class Lesson {
    final Catalogue halos;
    final float[] weights;
    final Volume truth;
    final Conditions conditions;
    final Symmetry symmetry;

    Lesson(Catalogue halos, float[] weights, Volume truth, Conditions conditions, Symmetry symmetry) {
        this.halos = halos;
        this.weights = weights;
        this.truth = truth;
        this.conditions = conditions;
        this.symmetry = symmetry;
    }
}
