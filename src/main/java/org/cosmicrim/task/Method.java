package org.cosmicrim.task;

import org.cosmicrim.field.Content;
import org.cosmicrim.field.Description;

/** The ways to reconstruct. */
public enum Method {
    /** L-BFGS for a forward-model field. For halos the RIM or, where no bundled network fits, calibrated L-BFGS. */
    AUTO,
    RIM,
    STANDARD,
    LBFGS,
    ADAM;

    public Method settled(Description data) {
        return this != AUTO ? this : data.content() == Content.MODEL ? LBFGS : RIM;
    }
}
