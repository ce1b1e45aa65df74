package org.cosmicrim.io;

import ij.gui.Plot;
import ij.process.ColorProcessor;
import ij.process.ImageProcessor;
import java.awt.Color;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.cosmicrim.spectra.Comparison;

/** The paper's figures of several reconstructions at once. */
public final class PaperFigures {
    /** Tableau's ten, which stay apart for most readers. */
    private static final List<Color> COLOURS = IntStream.of(
                    0x7f7f7f, 0xbcbd22, 0x8c564b, 0xff7f0e, 0x2ca02c, 0x17becf, 0x1f77b4, 0xd62728, 0x9467bd, 0xe377c2)
            .mapToObj(Color::new)
            .toList();

    private PaperFigures() {}

    /** r_c beside t_f, with a colour for each method. */
    public static ImageProcessor methods(Map<String, Comparison> byName) {
        return panels("", byName, COLOURS);
    }

    /** r_c beside t_f after each step. Earlier steps are paler. */
    public static ImageProcessor steps(String title, List<Comparison> steps) {
        Map<String, Comparison> byName = new LinkedHashMap<>();
        steps.forEach(step -> byName.put("step " + (byName.size() + 1), step));
        return panels(
                title,
                byName,
                IntStream.range(0, steps.size())
                        .mapToObj(i -> Figures.shade(Figures.BLUE, i, steps.size()))
                        .toList());
    }

    private static ImageProcessor panels(String title, Map<String, Comparison> byName, List<Color> colours) {
        return joined(
                List.of(
                        panel(title, "r_c", Comparison.Row::correlation, byName, colours, true),
                        panel("", "t_f", Comparison.Row::transfer, byName, colours, false)),
                false);
    }

    private static ImageProcessor panel(
            String title,
            String quantity,
            ToDoubleFunction<Comparison.Row> value,
            Map<String, Comparison> byName,
            List<Color> colours,
            boolean legend) {
        Plot plot = new Plot(quantity, "k [h/Mpc]", quantity);
        plot.setFrameSize(520, 380);
        plot.addLabel(0, 0, title);
        Iterator<Color> colour = colours.iterator();
        double highest = 0;
        for (Comparison comparison : byName.values()) {
            double[] k =
                    comparison.shells().stream().mapToDouble(Comparison.Row::k).toArray();
            Figures.line(
                    plot,
                    colour.next(),
                    k,
                    comparison.shells().stream().mapToDouble(value).toArray());
            highest = k[k.length - 1];
        }
        plot.setLimits(0, highest, 0, legend ? 1.02 : 1.4);
        if (legend) {
            plot.setColor(Color.BLACK);
            plot.setLineWidth(1);
            plot.setLegend(String.join("\n", byName.keySet()), Plot.BOTTOM_LEFT | Plot.LEGEND_TRANSPARENT);
        }
        return plot.getProcessor();
    }

    /** Pictures of one size, in a column or a row. */
    public static ImageProcessor joined(List<ImageProcessor> pictures, boolean column) {
        int width = pictures.get(0).getWidth();
        int height = pictures.get(0).getHeight();
        ImageProcessor whole = new ColorProcessor(
                column ? width : width * pictures.size(), column ? height * pictures.size() : height);
        for (int i = 0; i < pictures.size(); i++) {
            whole.insert(pictures.get(i).convertToRGB(), column ? 0 : i * width, column ? i * height : 0);
        }
        return whole;
    }
}
