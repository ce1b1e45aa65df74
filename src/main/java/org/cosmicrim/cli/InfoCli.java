package org.cosmicrim.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import org.cosmicrim.Installation;
import org.cosmicrim.Numbers;
import org.cosmicrim.Words;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.cosmology.Growth;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Dataset;
import org.cosmicrim.field.Description;
import org.cosmicrim.field.Volume;
import org.cosmicrim.field.Weighting;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.io.ModelFiles;
import org.cosmicrim.io.PowerTables;
import org.cosmicrim.task.Engines;
import org.cosmicrim.task.Session;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "info", description = "Show how files are read or, without any, the engines and bundled models.")
final class InfoCli extends Subcommand {
    @Parameters(
            paramLabel = "FILE",
            arity = "0..*",
            description = "Catalogues, volumes, power tables, models or checkpoints.")
    List<Path> files = List.of();

    @Mixin
    HaloOptions haloOptions;

    @Option(names = "--whole", description = "Read and check every row of a large catalogue, not only the first.")
    boolean whole;

    @Override
    int run(Session session) {
        if (files.isEmpty()) {
            describeInstallation();
        }
        for (Path file : files) {
            if (file.toString().matches("(?s).*\\.(rim|checkpoint)")) {
                section(file.toString(), ModelInfo.describe(ModelFiles.read(file)));
            } else if (PowerTables.looksLikeOne(file)) {
                section(file.toString(), describe(PowerTables.read(file)));
            } else {
                describeData(file);
            }
        }
        return 0;
    }

    /** What was found before a refusal is shown too, since it often explains it. */
    private void describeData(Path file) {
        List<String> lines = new ArrayList<>();
        try {
            if (whole) {
                lines.addAll(describe(DataFiles.read(file, haloOptions.choices(), lines::add)));
                return;
            }
            DataFiles.Glance glance = DataFiles.glance(file, haloOptions.choices(), lines::add);
            Dataset data = glance.whole();
            lines.addAll(data == null ? describe(glance.description()) : describe(data));
            if (data == null) {
                lines.add("this is a large catalogue: add --whole to count and check all its rows");
            }
        } finally {
            if (!lines.isEmpty()) {
                section(file.toString(), lines);
            }
        }
    }

    private static List<String> describe(LinearPower power) {
        double redshift = power.sourceRedshift();
        double growth = Growth.at(Cosmology.DEFAULT, redshift).d1();
        return List.of(
                "linear power at z = " + Numbers.brief(redshift) + ", with sigma8 = "
                        + Numbers.brief(power.sigma8() * growth),
                redshift == 0
                        ? "used as it is"
                        : "scaled to z = 0 by the data's growth factor; in the default cosmology, to sigma8 = "
                                + Numbers.brief(power.sigma8()));
    }

    private void describeInstallation() {
        out().println("CosmicRIM " + Installation.version() + " on Java " + Runtime.version()
                + ", with a heap of up to " + Runtime.getRuntime().maxMemory() / (1 << 20) + " MB");
        section("Engines", Engines.report());
        section("Bundled models", ModelInfo.bundled());
    }

    private void section(String title, List<String> lines) {
        out().println(title + ":");
        lines.forEach(line -> out().println("  " + line));
    }

    private static List<String> describe(Dataset data) {
        List<String> lines = new ArrayList<>();
        Description description = data.description();
        if (data instanceof Catalogue catalogue) {
            lines.add("catalogue of " + catalogue.count() + " halos, "
                    + (catalogue.defaultWeighting() == Weighting.MASS ? "with" : "without") + " masses");

            description = description.ofHalos(null, catalogue.numberDensity());
        } else if (data instanceof Volume volume) {
            DoubleSummaryStatistics statistics = volume.statistics();
            lines.add("volume of " + volume.box());
            lines.add("box: " + volume.box().extent());
            lines.add("values: " + Numbers.brief(statistics.getMin()) + " to " + Numbers.brief(statistics.getMax())
                    + ", mean " + Numbers.brief(statistics.getAverage()));
            Optional.ofNullable(description.content()).ifPresent(content -> lines.add("field: " + Words.of(content)));
        }
        lines.addAll(describe(description));
        return lines;
    }

    private static List<String> describe(Description description) {
        List<String> lines = new ArrayList<>();
        Optional.ofNullable(description.distortion().lineOfSight())
                .ifPresent(axis -> lines.add("in redshift space along " + Words.of(axis)));
        Optional.ofNullable(description.weighting())
                .ifPresent(weighting -> lines.add("weighted by: " + Words.of(weighting)));
        Optional.ofNullable(description.numberDensity())
                .ifPresent(n -> lines.add("number density: " + Numbers.brief(n) + " (h/Mpc)^3"));
        description.history().forEach(step -> lines.add("history: " + step));
        return lines;
    }
}
