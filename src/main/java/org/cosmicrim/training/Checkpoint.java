package org.cosmicrim.training;

import java.util.Map;
import org.cosmicrim.reconstruction.Model;

/** A run after {@code done} updates. {@code dataDigest} tells its training boxes from any others. */
public record Checkpoint(Model model, Plan plan, int dataDigest, int done, Map<String, float[]> moments) {}
