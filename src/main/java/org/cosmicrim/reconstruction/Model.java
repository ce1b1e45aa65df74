package org.cosmicrim.reconstruction;

import java.util.Map;

/** A trained network. */
public record Model(ModelCard card, Map<String, float[]> weights) {}
