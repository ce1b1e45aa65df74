package org.cosmicrim.cli;

import java.util.List;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Extent;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.task.Mock;
import org.cosmicrim.task.MockFiles;
import org.cosmicrim.task.Session;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "mock", description = "Run an N-body simulation, and write its halos and its true initial field.")
final class MockCli extends Subcommand {
    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "STEM",
            description =
                    "Writes STEM-halos.fits and STEM-initial.fits; with several redshifts, STEM-zZ-halos.fits and so on.")
    String stem;

    @Mixin
    OverwriteOption overwrite;

    @Option(names = "--particles", paramLabel = "N", description = "Particles along a side. Default: ${DEFAULT-VALUE}.")
    int particles = 256;

    @Option(names = "--box", paramLabel = "L", description = "The box's side in Mpc/h. Default: 200.")
    double side = 200;

    @Option(
            names = "--redshift",
            paramLabel = "Z",
            split = ",",
            defaultValue = "0",
            description = "One or more. Default: 0.")
    List<Double> redshifts;

    @Mixin
    SimulationOptions nBody;

    @Option(
            names = "--grid",
            paramLabel = "N",
            description =
                    "The true field's cells along a side. Default: the multiple of 4 nearest to cells of 6.25 Mpc/h.")
    @Nullable
    Integer cells;

    @Option(names = "--seed", paramLabel = "S", description = "Default: ${DEFAULT-VALUE}.")
    long seed = 1;

    @Mixin
    PowerOption power;

    @Mixin
    CosmologyOptions cosmology;

    @Override
    int run(Session session) {
        Mock task = new Mock(
                Extent.cube(side).divided(particles),
                nBody.steps,
                nBody.meshFactor,
                redshifts,
                nBody.density,
                cells,
                cosmology.cosmology(),
                power.read(),
                seed);
        List<MockFiles> files = MockFiles.checked(stem, task.redshifts(), present(power.file), overwrite.enabled);
        Mock.Result mock = session.run(task, new TerminalProgress(err()));
        for (int i = 0; i < files.size(); i++) {
            Catalogue halos = mock.halos().get(i);
            DataFiles.write(
                    halos.described(halos.description().after(typed())),
                    files.get(i).halos());
            write(mock.initial(), files.get(i).initial(), typed());
        }
        return 0;
    }
}
