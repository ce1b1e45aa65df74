package org.cosmicrim.field;

/** What a halo counts for when it is painted. */
public enum Weighting {
    MASS,
    NUMBER
}
