package org.cosmicrim.reconstruction;

/** Whether a method sees the halos themselves, or only their painted overdensity. */
public enum InputKind {
    CATALOGUE,
    VOLUME
}
