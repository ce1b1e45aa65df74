package org.cosmicrim.reconstruction;

/** How standard reconstruction moves the lattice in redshift space. In real space the two are the same. */
public enum Convention {
    /** Like the halos, so the result keeps the large-scale redshift-space distortion. */
    RECSYM,
    /** By the real-space flow alone, which takes that distortion out. */
    RECISO
}
