package org.cosmicrim.command;

import ij.measure.ResultsTable;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.cosmicrim.field.Box;
import org.cosmicrim.forward.Calibration;
import org.cosmicrim.spectra.Comparison;
import org.cosmicrim.spectra.Multipoles;
import org.cosmicrim.spectra.Shell;
import org.cosmicrim.task.Reproduction;

/** Results as ImageJ tables. */
final class ResultsTables {
    private ResultsTables() {}

    static ResultsTable power(List<Multipoles> frames) {
        List<List<Map.Entry<Multipoles, Integer>>> rows = frames.stream()
                .map(frame -> IntStream.range(0, frame.raw().size())
                        .mapToObj(i -> Map.entry(frame, i))
                        .toList())
                .toList();
        return byFrame(rows, (table, row) -> {
            Multipoles power = row.getKey();
            Shell shell = power.raw().get(row.getValue());
            table.addValue("k", shell.k());
            table.addValue("modes", (double) shell.modes());
            table.addValue("P", shell.power());
            table.addValue("P0", power.p0().get(row.getValue()));
            table.addValue("P2", power.p2().get(row.getValue()));
            table.addValue("P4", power.p4().get(row.getValue()));
        });
    }

    static ResultsTable trials(List<Reproduction.Trial> trials) {
        ResultsTable table = new ResultsTable();
        for (Reproduction.Trial trial : trials) {
            table.addRow();
            table.addLabel(trial.name());
            trial.columns().forEach(table::addValue);
        }
        return table;
    }

    static ResultsTable shells(List<Comparison> frames) {
        return byFrame(frames.stream().map(Comparison::shells).toList(), (table, row) -> {
            table.addValue("k", row.k());
            table.addValue("modes", (double) row.modes());
            table.addValue("r_c", row.correlation());
            table.addValue("t_f", row.transfer());
            table.addValue("P_estimate", row.estimatePower());
            table.addValue("P_truth", row.truthPower());
        });
    }

    static ResultsTable scores(String title, List<Comparison> frames) {
        return byFrame(frames.stream().map(List::of).toList(), (table, comparison) -> {
            table.addLabel(title);
            table.addValue("bits", Math.rint(comparison.bits()));
            comparison.summary().forEach(row -> table.addValue("r_c(" + row.k() + ")", row.correlation()));
            comparison.summary().forEach(row -> table.addValue("t_f(" + row.k() + ")", row.transfer()));
        });
    }

    static ResultsTable calibration(Calibration calibration, Box box) {
        ResultsTable table = new ResultsTable();
        table.setPrecision(4);
        for (int i = 0; i < calibration.noise().x().size(); i++) {
            table.addRow();
            table.addValue("k", calibration.noise().x().get(i) / box.cellSize());
            table.addValue("noise", calibration.noise().y().get(i));
            table.addValue("b1", calibration.bias().b1());
            table.addValue("b2", calibration.bias().b2());
        }
        return table;
    }

    private static <T> ResultsTable byFrame(List<List<T>> frames, BiConsumer<ResultsTable, T> fill) {
        ResultsTable table = new ResultsTable();
        table.setPrecision(4);
        for (int frame = 0; frame < frames.size(); frame++) {
            for (T row : frames.get(frame)) {
                table.addRow();
                table.addValue("frame", frame + 1);
                fill.accept(table, row);
            }
        }
        return table;
    }
}
