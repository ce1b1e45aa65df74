package org.cosmicrim.command;

import ij.ImagePlus;
import ij.gui.Plot;
import ij.measure.ResultsTable;
import java.util.List;
import java.util.Map;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.numeric.RealType;
import net.imglib2.view.Views;
import org.cosmicrim.BadInputException;
import org.cosmicrim.field.Volume;
import org.cosmicrim.io.Figures;
import org.cosmicrim.spectra.Comparison;
import org.cosmicrim.task.Compare;
import org.cosmicrim.task.Session;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;

@Plugin(
        type = Command.class,
        label = "Compare Fields",
        description =
                "Scores an estimate against the truth: the correlation r_c, the ratio of amplitudes t_f, and the bits recovered.",
        headless = true)
public final class CompareFields extends EngineCommand {
    /** On the longest waves any estimate has r_c above this, and an unrelated field has not. */
    private static final double RELATED = 0.6;

    private static final int LONGEST_SHELLS = 4;

    @Parameter(label = "Estimate", description = "A volume, or a hyperstack of them.", persist = false)
    public RandomAccessibleInterval<? extends RealType<?>> estimate;

    @Parameter(
            label = "Truth",
            description = "A volume on the same grid, or a hyperstack with as many frames.",
            autoFill = false,
            persist = false)
    public RandomAccessibleInterval<? extends RealType<?>> truth;

    @Parameter(
            label = Help.BOX_LABEL,
            description = "The periodic box's side along x. Default: what either image states.",
            required = false,
            persist = false)
    public @Nullable Double box;

    @Parameter(label = "Plot", description = Help.PLOT, required = false, persist = false)
    public boolean plot = true;

    @Parameter(
            type = ItemIO.OUTPUT,
            label = "Shells",
            description = "A row for each frame and shell: k in h/Mpc, modes, r_c, t_f and both powers.")
    public ResultsTable table;

    @Parameter(
            type = ItemIO.OUTPUT,
            label = "Results",
            description = "A row for each frame: bits, and r_c and t_f at a few k.")
    public ResultsTable scores;

    @Parameter(type = ItemIO.OUTPUT, description = "With plot: r_c and t_f against k.")
    public @Nullable Plot figure;

    @Override
    void execute(Session session) {
        DescribedImage estimates = DescribedImage.of(estimate);
        DescribedImage truths = DescribedImage.of(truth);
        int frames = estimates.frameCount();
        if (truths.frameCount() != 1 && truths.frameCount() != frames) {
            throw new BadInputException("the truth has " + truths.frameCount() + " frames and the estimate " + frames
                    + "; give one truth, or one for each frame");
        }
        Double estimateSide = box == null && estimates.statedSide() == null ? truths.statedSide() : box;
        Double truthSide = box == null && truths.statedSide() == null ? estimates.statedSide() : box;
        List<Volume> trueFrames = truths.eachFrame(frame -> truths.volume(frame, truthSide));
        List<Comparison> comparisons = estimates.eachFrame(frame -> {
            Compare compare =
                    new Compare(estimates.volume(frame, estimateSide), trueFrames.get(frame % trueFrames.size()));
            Comparison comparison = perform(session, compare, frame, frames);
            if (!isRelated(comparison) && isRelated(perform(session, mirrored(compare), frame, frames))) {
                throw new BadInputException(
                        "it is the truth's mirror image in y, as happens when ImageJ opens a FITS cube;"
                                + " open both files with Open Volume, or flip one with Image > Transform > Flip Vertically");
            }
            return comparison;
        });
        table = ResultsTables.shells(comparisons);
        scores = ResultsTables.scores(estimates.title(), comparisons);
        figure = plot ? Figures.comparisonOfFrames(comparisons, estimates.volume(0, estimateSide)) : null;
    }

    private static boolean isRelated(Comparison comparison) {
        List<Comparison.Row> longest =
                comparison.shells().stream().limit(LONGEST_SHELLS).toList();
        return longest.stream()
                        .mapToDouble(row -> row.modes() * (row.correlation() - RELATED))
                        .sum()
                > 0;
    }

    private static Compare mirrored(Compare compare) {
        Volume truth = compare.truth();
        return new Compare(
                compare.estimate(),
                Volume.copyOf(Views.invertAxis(truth.image(), 1), truth.box(), truth.description()));
    }

    @Override
    public Map<String, Object> statedValues(ImagePlus image) {
        return Stated.box(image);
    }
}
