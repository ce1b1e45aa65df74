package org.cosmicrim.field;

/** What a volume's values are. */
public enum Content {
    /** The overdensity of halos, painted by cloud-in-cell. */
    HALOS,
    /** The forward model's overdensity, painted by cloud-in-cell. */
    MODEL,
    /** A linear overdensity, with no painting window. */
    LINEAR,
    /** An overdensity less its model. */
    RESIDUAL,
    /** One component of a displacement, in Mpc/h. */
    DISPLACEMENT
}
