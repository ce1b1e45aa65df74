package org.cosmicrim.cli;

import java.nio.file.Path;
import org.cosmicrim.field.BoxSize;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.ReadingChoices;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What can be said of any input, be it a catalogue or a volume. */
final class InputOptions {
    @Option(
            names = "--box",
            paramLabel = "L[,Ly,Lz]",
            description = "The box's side in Mpc/h, or its three sides. Default: what the file states.")
    @Nullable
    String box;

    BoxSize getBoxSize() {
        return box == null ? BoxSize.UNSPECIFIED : BoxSize.parse(box);
    }

    @Option(
            names = "--dataset",
            paramLabel = "NAME",
            description = "The group, array or extension to read, of several in a file.")
    @Nullable
    String dataset;

    Volume readVolume(Path file) {
        return ReadingChoices.of(getBoxSize(), dataset).readVolume(file);
    }
}
