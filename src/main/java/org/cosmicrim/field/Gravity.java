package org.cosmicrim.field;

/** How a forward model moves the grid points. */
public enum Gravity {
    /** First-order Lagrangian perturbation theory. */
    ZELDOVICH("zeldovich", "Zel'dovich"),
    /** Second-order Lagrangian perturbation theory. */
    LPT2("2lpt", "2LPT"),
    /** Particle-mesh steps from a 2LPT start. */
    PM("pm", "particle-mesh");

    private final String typed;
    private final String title;

    Gravity(String typed, String title) {
        this.typed = typed;
        this.title = title;
    }

    /** The name in a sentence. */
    public String title() {
        return title;
    }

    /** The name as a user types it. */
    @Override
    public String toString() {
        return typed;
    }
}
