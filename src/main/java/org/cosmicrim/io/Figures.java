package org.cosmicrim.io;

import ij.gui.Plot;
import ij.process.ColorProcessor;
import ij.process.FloatProcessor;
import ij.process.ImageProcessor;
import ij.process.LUT;
import java.awt.Color;
import java.awt.Font;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.cosmicrim.Installation;
import org.cosmicrim.Numbers;
import org.cosmicrim.compute.Grid;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Volume;
import org.cosmicrim.spectra.Comparison;
import org.cosmicrim.spectra.Multipoles;
import org.cosmicrim.spectra.Shell;

/** Plots and pictures. They are ImageJ's, so Fiji can show what the command line saves. */
public final class Figures {
    static final Color BLUE = new Color(33, 102, 172);
    private static final Color RED = new Color(178, 24, 43);
    private static final int PANEL = 384;
    private static final int MARGIN = 16;
    private static final int CAPTION = 28;

    private Figures() {}

    public static Plot comparison(Comparison comparison, Volume estimate) {
        return comparisonOfFrames(List.of(comparison), estimate);
    }

    /** Earlier frames are paler. */
    public static Plot comparisonOfFrames(List<Comparison> frames, Volume estimate) {
        Plot plot = plot("Comparison", "r_c and t_f", estimate.box(), estimate.description());
        double top = 1;
        double bottom = 0;
        for (int frame = 0; frame < frames.size(); frame++) {
            List<Comparison.Row> rows = frames.get(frame).shells();
            double[] k = rows.stream().mapToDouble(Comparison.Row::k).toArray();
            double[] transfer =
                    rows.stream().mapToDouble(Comparison.Row::transfer).toArray();
            double[] correlation =
                    rows.stream().mapToDouble(Comparison.Row::correlation).toArray();
            line(plot, shade(BLUE, frame, frames.size()), k, correlation);
            line(plot, shade(RED, frame, frames.size()), k, transfer);
            top = Arrays.stream(transfer).filter(Double::isFinite).reduce(top, Math::max);
            bottom = Arrays.stream(correlation).reduce(bottom, Math::min);
        }
        plot.setLimits(0, estimate.box().nyquist(), bottom, 1.1 * top);
        plot.setColor(Color.BLACK);
        plot.setLineWidth(1);
        plot.setLegend("\n\n".repeat(frames.size() - 1) + "r_c\nt_f", Plot.AUTO_POSITION);
        return plot;
    }

    /** The raw power and the monopole, with the quadrupole in redshift space. A log axis shows only positive values. */
    public static Plot power(Multipoles power) {
        Plot plot = powerPlot(power.box(), power.description());
        double[] k = power.raw().stream().mapToDouble(Shell::k).toArray();
        Function<List<Double>, double[]> positive = values ->
                values.stream().mapToDouble(p -> p > 0 ? p : Double.NaN).toArray();
        line(plot, Color.GRAY, k, power.raw().stream().mapToDouble(Shell::power).toArray());
        line(plot, BLUE, k, positive.apply(power.p0()));
        boolean distorted = power.description().distortion().lineOfSight() != null;
        if (distorted) {
            line(plot, RED, k, positive.apply(power.p2()));
        }
        markNyquist(plot, power.box());
        plot.setLegend("raw\nP0" + (distorted ? "\nP2" : ""), Plot.BOTTOM_LEFT);
        return plot;
    }

    /** Earlier frames are paler. */
    public static Plot powerOfFrames(List<List<Shell>> frames, Volume volume) {
        Plot plot = powerPlot(volume.box(), volume.description());
        for (int frame = 0; frame < frames.size(); frame++) {
            line(
                    plot,
                    shade(BLUE, frame, frames.size()),
                    frames.get(frame).stream().mapToDouble(Shell::k).toArray(),
                    frames.get(frame).stream().mapToDouble(Shell::power).toArray());
        }
        markNyquist(plot, volume.box());
        return plot;
    }

    private static Plot powerPlot(Box box, Description description) {
        Plot plot = plot("Power spectrum", "P(k) [(Mpc/h)^3]", box, description);
        plot.setAxisXLog(true);
        plot.setAxisYLog(true);
        return plot;
    }

    /** Also fits the axes to the curves. */
    private static void markNyquist(Plot plot, Box box) {
        plot.setLimitsToFit(false);
        plot.draw();
        double[] limits = plot.getLimits();
        plot.setLimits(limits[0], 1.15 * box.nyquist(), limits[2], limits[3]);
        plot.setColor(Color.BLACK);
        plot.setLineWidth(1);
        plot.drawDottedLine(box.nyquist(), limits[2], box.nyquist(), limits[3], 3);
        plot.setJustification(Plot.RIGHT);
        plot.addLabel(0.95, 0.06, "Nyquist");
    }

    static Color shade(Color colour, int frame, int frames) {
        float white = 0.85f * (frames - 1 - frame) / frames;
        float[] rgb = colour.getRGBColorComponents(null);
        return new Color(rgb[0] + white * (1 - rgb[0]), rgb[1] + white * (1 - rgb[1]), rgb[2] + white * (1 - rgb[2]));
    }

    private static Plot plot(String title, String quantity, Box box, Description description) {
        Plot plot = new Plot(title, "k [h/Mpc]", quantity);
        plot.setFrameSize(560, 360);
        plot.addLabel(
                0,
                0,
                box + ", z = " + Numbers.brief(description.redshiftOrZero()) + ", CosmicRIM " + Installation.version());
        return plot;
    }

    static void line(Plot plot, Color colour, double[] x, double[] y) {
        plot.setColor(colour);
        plot.setLineWidth(2);
        plot.add("line", x, y);
    }

    /** Blue through white to red. */
    public static LUT diverging() {
        byte[][] channels = new byte[3][256];
        for (int i = 0; i < 256; i++) {
            double strength = Math.abs(i - 127.5) / 127.5;
            float[] end = (i < 128 ? BLUE : RED).getRGBColorComponents(null);
            for (int c = 0; c < 3; c++) {
                channels[c][i] = (byte) Math.round(255 * (1 - strength + strength * end[c]));
            }
        }
        return new LUT(channels[0], channels[1], channels[2]);
    }

    /** Volumes side by side under their captions, each averaged over its first slices and coloured from −limit to limit. */
    public static ImageProcessor slabs(Map<String, Volume> byCaption, int slices, double limit) {
        ColorProcessor picture =
                new ColorProcessor(MARGIN + byCaption.size() * (PANEL + MARGIN), CAPTION + PANEL + 2 * MARGIN);
        picture.setColor(Color.WHITE);
        picture.fill();
        picture.setColor(Color.BLACK);
        picture.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, 16));
        picture.setAntialiasedText(true);
        int left = MARGIN;
        for (Map.Entry<String, Volume> panel : byCaption.entrySet()) {
            Grid grid = panel.getValue().box().grid();
            float[] mean = new float[grid.nx() * grid.ny()];
            for (int i = 0; i < slices * mean.length; i++) {
                mean[i % mean.length] += panel.getValue().values()[i] / slices;
            }
            ImageProcessor slab = new FloatProcessor(grid.nx(), grid.ny(), mean).resize(PANEL, PANEL);
            slab.setLut(diverging());
            slab.setMinAndMax(-limit, limit);
            picture.insert(slab.convertToRGB(), left, MARGIN + CAPTION);
            picture.drawString(panel.getKey(), left, CAPTION + MARGIN / 2);
            left += PANEL + MARGIN;
        }
        return picture;
    }
}
