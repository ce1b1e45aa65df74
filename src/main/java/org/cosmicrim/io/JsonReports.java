package org.cosmicrim.io;

import com.google.gson.JsonObject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.cosmicrim.Words;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Volume;
import org.cosmicrim.forward.Calibration;
import org.cosmicrim.spectra.Comparison;
import org.cosmicrim.spectra.Multipoles;
import org.cosmicrim.spectra.Shell;
import org.jspecify.annotations.Nullable;

/** Results as one line of JSON. */
public final class JsonReports {
    private JsonReports() {}

    public static String power(Multipoles power) {
        List<Shell> shells = power.raw();
        Map<String, Object> report = new LinkedHashMap<>();
        report.put("k", column(shells, Shell::k));
        report.put("modes", column(shells, Shell::modes));
        report.put("power", column(shells, Shell::power));
        report.put("p0", power.p0());
        report.put("p2", power.p2());
        report.put("p4", power.p4());
        report.put("axis", Words.of(power.axis()));
        report.put("window", Words.of(power.corrections().window()));
        report.put("shot_noise", power.corrections().shotNoise());
        report.put("nyquist", power.box().nyquist());
        report.put("input", provenance(power.box(), power.description()));
        return Json.line(report);
    }

    public static String comparison(Comparison comparison, Volume estimate, Volume truth) {
        Map<String, Object> report = columns(comparison.summary());
        report.put("bits", Math.round(comparison.bits()));
        report.put("shells", columns(comparison.shells()));
        report.put("misalignment", comparison.misalignment());
        report.put("estimate", provenance(estimate.box(), estimate.description()));
        report.put("truth", provenance(truth.box(), truth.description()));
        return Json.line(report);
    }

    public static String calibration(Calibration calibration, Box box, Description halos) {
        Map<String, Object> report = new LinkedHashMap<>();
        report.put("b1", calibration.bias().b1());
        report.put("b2", calibration.bias().b2());
        report.put("k", column(calibration.noise().x(), x -> x / box.cellSize()));
        report.put("noise", calibration.noise().y());
        report.put("box", sides(box));
        report.put("cell", box.cellSize());
        report.put("halos", halos);
        return Json.line(report);
    }

    /** Returns true if {@code json} has exactly the keys that {@link #calibration} writes. */
    static boolean isCalibration(String json) {
        return Json.parse(json, JsonObject.class)
                .keySet()
                .equals(Set.of("b1", "b2", "k", "noise", "box", "cell", "halos"));
    }

    private static Map<String, Object> columns(List<Comparison.Row> rows) {
        Map<String, Object> columns = new LinkedHashMap<>();
        columns.put("k", column(rows, Comparison.Row::k));
        columns.put("r_c", column(rows, Comparison.Row::correlation));
        columns.put("t_f", column(rows, row -> Double.isFinite(row.transfer()) ? row.transfer() : null));
        columns.put("modes", column(rows, Comparison.Row::modes));
        columns.put("power_estimate", column(rows, Comparison.Row::estimatePower));
        columns.put("power_truth", column(rows, Comparison.Row::truthPower));
        return columns;
    }

    private static Map<String, Object> provenance(Box box, Description description) {
        return new TreeMap<>(
                Map.of("box", sides(box), "redshift", description.redshiftOrZero(), "history", description.history()));
    }

    private static List<Double> sides(Box box) {
        return List.of(box.length(0), box.length(1), box.length(2));
    }

    private static <T> List<@Nullable Number> column(List<T> rows, Function<T, @Nullable Number> value) {
        return rows.stream().map(value).toList();
    }
}
