package org.cosmicrim.task;

import ij.process.ImageProcessor;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cosmicrim.io.FileAccess;
import org.cosmicrim.io.OutputGuard;
import org.cosmicrim.io.OutputKind;
import org.cosmicrim.io.PngFiles;
import org.cosmicrim.spectra.Comparison;

/** The paper's comparison: how each method did, and its Figures 2, 3 and 4. */
public record Reproduction(List<Trial> trials, ImageProcessor figure2, ImageProcessor figure3, ImageProcessor figure4) {
    private static final List<String> FILES = List.of("figure-2.png", "figure-3.png", "figure-4.png", "methods.tsv");

    /** {@code gradients} counts those of Eq. 1, and {@code seconds} is the warm wall time. */
    public record Trial(String name, int gradients, double seconds, Reconstruction result, Comparison score) {
        /** The table's columns after the name. */
        public Map<String, Double> columns() {
            Map<String, Double> columns = new LinkedHashMap<>();
            List<Comparison.Row> rows =
                    score.summary().stream().filter(row -> row.k() >= 0.1).toList();
            rows.forEach(row -> columns.put("r_c(" + row.k() + ")", rounded(row.correlation())));
            rows.forEach(row -> columns.put("t_f(" + row.k() + ")", rounded(row.transfer())));
            columns.put("bits", Math.rint(score.bits()));
            columns.put("gradients", (double) gradients);
            columns.put("seconds", rounded(seconds));
            return columns;
        }

        private static double rounded(double value) {
            return Math.rint(1000 * value) / 1000;
        }
    }

    /** Refuses a folder that could not be written, or whose files would be replaced unasked. */
    public static void checkFolder(Path folder, boolean overwrite) {
        OutputGuard guard = new OutputGuard(List.of(), overwrite);
        FILES.forEach(name -> guard.reserve(
                folder.resolve(name), name.endsWith(".png") ? OutputKind.PAPER_FIGURE : OutputKind.PAPER_TABLE));
    }

    /** With tabs between the columns. */
    public String table() {
        StringBuilder text = new StringBuilder(
                "method\t" + String.join("\t", trials.get(0).columns().keySet()) + "\n");
        for (Trial trial : trials) {
            text.append(trial.name());
            trial.columns()
                    .values()
                    .forEach(value -> text.append('\t')
                            .append(BigDecimal.valueOf(value)
                                    .stripTrailingZeros()
                                    .toPlainString()));
            text.append('\n');
        }
        return text.toString();
    }

    public void write(Path folder) {
        List<ImageProcessor> figures = List.of(figure2, figure3, figure4);
        IntStream.range(0, figures.size()).forEach(i -> PngFiles.write(figures.get(i), folder.resolve(FILES.get(i))));
        FileAccess.writeText(folder.resolve(FILES.get(figures.size())), table());
    }
}
