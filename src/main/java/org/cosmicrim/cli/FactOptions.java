package org.cosmicrim.cli;

import org.cosmicrim.field.Axis;
import org.cosmicrim.task.HaloFacts;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the user knows of their halos that the file does not say. */
final class FactOptions {
    @Option(
            names = "--rsd",
            paramLabel = "x|y|z",
            description = "The positions are already in redshift space along this axis. Default: what the file states.")
    @Nullable
    Axis lineOfSight;

    @Mixin
    SampleOptions sample;

    HaloFacts facts() {
        return sample.facts(lineOfSight);
    }
}
