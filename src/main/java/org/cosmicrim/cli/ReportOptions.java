package org.cosmicrim.cli;

import ij.gui.Plot;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.cosmicrim.io.OutputKind;
import org.cosmicrim.io.PngFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The forms that a spectrum can be given in, beside the table. */
final class ReportOptions {
    @Option(names = "--json", description = "Print JSON in place of the table.")
    boolean json;

    @Option(names = "--plot", paramLabel = "PNG", description = "Also draw a plot.")
    @Nullable
    Path plot;

    @Mixin
    OverwriteOption overwrite;

    /** To be called before any work is done. */
    void reservePlot(List<Path> inputs) {
        if (plot != null) {
            overwrite.createGuard(inputs).reserve(plot, OutputKind.PLOT);
        }
    }

    void draw(Supplier<Plot> figure) {
        if (plot != null) {
            PngFiles.write(figure.get().getProcessor(), plot);
        }
    }
}
