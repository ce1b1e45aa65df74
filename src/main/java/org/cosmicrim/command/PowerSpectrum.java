package org.cosmicrim.command;

import ij.ImagePlus;
import ij.gui.Plot;
import ij.measure.ResultsTable;
import java.util.List;
import java.util.Map;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.numeric.RealType;
import org.cosmicrim.io.Figures;
import org.cosmicrim.spectra.Multipoles;
import org.cosmicrim.task.MeasureMultipoles;
import org.cosmicrim.task.Session;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(
        type = Command.class,
        label = "Power Spectrum",
        description =
                "Measures the power in shells of k. P is as it is on the grid. The multipoles P0, P2 and P4 have the window and shot noise taken out, where the image states them.",
        headless = true)
public final class PowerSpectrum extends EngineCommand {
    @Parameter(label = "Volume", description = "A volume, or a hyperstack of them.", persist = false)
    public RandomAccessibleInterval<? extends RealType<?>> input;

    @Parameter(label = Help.BOX_LABEL, description = Help.BOX, required = false, persist = false)
    public @Nullable Double box;

    @Parameter(label = "Plot", description = Help.PLOT, required = false, persist = false)
    public boolean plot = true;

    @Parameter(
            type = ItemIO.OUTPUT,
            label = "Spectrum",
            description = "A row for each frame and shell: k in h/Mpc, modes, and P, P0, P2 and P4 in (Mpc/h)^3.")
    public ResultsTable table;

    @Parameter(type = ItemIO.OUTPUT, description = "With plot: P against k.")
    public @Nullable Plot figure;

    @Override
    void execute(Session session) {
        DescribedImage image = DescribedImage.of(input);
        List<Multipoles> spectra = image.eachFrame(frame -> perform(
                session, MeasureMultipoles.of(image.volume(frame, box), false, null), frame, image.frameCount()));
        table = ResultsTables.power(spectra);
        figure = plot
                ? Figures.powerOfFrames(spectra.stream().map(Multipoles::raw).toList(), image.volume(0, box))
                : null;
    }

    @Override
    public Map<String, Object> statedValues(ImagePlus image) {
        return Stated.box(image);
    }
}
