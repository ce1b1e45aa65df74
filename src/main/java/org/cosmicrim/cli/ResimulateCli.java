package org.cosmicrim.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cosmicrim.BadInputException;
import org.cosmicrim.cosmology.Growth;
import org.cosmicrim.cosmology.LinearPower;
import org.cosmicrim.field.Axis;
import org.cosmicrim.field.Box;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Gravity;
import org.cosmicrim.field.Volume;
import org.cosmicrim.forward.InitialConditions;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.io.GadgetInitialConditions;
import org.cosmicrim.io.OutputGuard;
import org.cosmicrim.io.OutputKind;
import org.cosmicrim.mock.Simulation;
import org.cosmicrim.task.Displace;
import org.cosmicrim.task.Evolve;
import org.cosmicrim.task.PlaceParticles;
import org.cosmicrim.task.Regrid;
import org.cosmicrim.task.Restore;
import org.cosmicrim.task.Session;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "resimulate",
        description = "Restore a reconstruction's missing power, and write displacements, initial conditions or halos.")
final class ResimulateCli extends Subcommand {
    @Parameters(paramLabel = "RECONSTRUCTED", description = "A linear field, such as 'reconstruct' writes.")
    Path input;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "VOLUME",
            description = "Write the restored linear field, at z = 0.")
    @Nullable
    Path field;

    @Option(
            names = "--displacements",
            paramLabel = "VOLUME",
            description = "Write displacements in Mpc/h: psi.fits gives psi-x.fits, psi-y.fits and psi-z.fits.")
    @Nullable
    Path displacements;

    @Option(names = "--gadget", paramLabel = "HDF5", description = "Write 2LPT initial conditions in Gadget's format.")
    @Nullable
    Path gadget;

    @Option(
            names = "--halos",
            paramLabel = "FITS",
            description = "Run the N-body simulation here, and write its halos.")
    @Nullable
    Path halos;

    @Mixin
    OverwriteOption overwrite;

    @Option(
            names = {"--grid", "--particles"},
            paramLabel = "N",
            description = "Cells, and particles, along x. Default: the input's.")
    @Nullable
    Integer cells;

    @Option(names = "--seed", paramLabel = "S", description = "The restored modes' seed. Default: ${DEFAULT-VALUE}.")
    long seed = 1;

    @Option(names = "--no-restore", description = "Use the field as it is, and add no power.")
    boolean asItIs;

    @Option(
            names = "--rsd",
            paramLabel = "x|y|z",
            description =
                    "The field was reconstructed from halos in redshift space along this axis. Default: what its history states.")
    @Nullable
    Axis lineOfSight;

    @Option(
            names = "--start-redshift",
            paramLabel = "Z",
            description = "The redshift of the initial conditions. Default: 49.")
    double startRedshift = PlaceParticles.REDSHIFT;

    @Option(
            names = "--redshift",
            paramLabel = "Z",
            description = "The redshift of the displacements and halos. Default: 0.")
    double redshift;

    @Option(
            names = "--gravity",
            paramLabel = "zeldovich|2lpt|pm",
            description = "For the displacements. Default: ${DEFAULT-VALUE}.")
    Gravity gravity = Gravity.LPT2;

    @Mixin
    SimulationOptions nBody;

    @Mixin
    PowerOption power;

    @Mixin
    InputOptions reading;

    @Override
    int run(Session session) {
        List<Path> components = displacements == null ? List.of() : Displace.files(displacements);
        reserveOutputs(components);
        Stream.of(redshift, startRedshift).forEach(Growth::checkedRedshift);
        LinearPower prior = power.read();
        Volume estimate = reading.readVolume(input);
        Box target = Regrid.target(estimate.box(), cells);
        if (gadget != null) {
            InitialConditions.checkBox(target);
        }
        Simulation simulation = halos == null
                ? null
                : new Simulation(
                        target,
                        nBody.steps,
                        nBody.meshFactor,
                        List.of(redshift),
                        nBody.density,
                        estimate.description().cosmologyOrDefault());

        Volume linear = perform(
                session,
                input,
                () -> asItIs ? new Regrid(estimate, cells) : new Restore(estimate, cells, prior, lineOfSight, seed));
        if (field != null) {
            write(linear, field, typed());
        }
        if (!components.isEmpty()) {
            List<Volume> moved = perform(session, input, () -> new Displace(linear, redshift, gravity));
            IntStream.range(0, 3).forEach(axis -> write(moved.get(axis), components.get(axis), typed()));
        }
        if (gadget != null) {
            InitialConditions placed = perform(session, input, () -> new PlaceParticles(linear, startRedshift));
            GadgetInitialConditions.write(placed.described(placed.description().after(typed())), gadget);
        }
        if (simulation != null && halos != null) {
            Catalogue found = perform(session, input, () -> new Evolve(linear, simulation))
                    .get(0);
            DataFiles.write(found.described(found.description().after(typed())), halos);
        }
        return 0;
    }

    private void reserveOutputs(List<Path> components) {
        if (present(field, displacements, gadget, halos).isEmpty()) {
            throw new BadInputException("nothing to write; give -o, --displacements, --gadget or --halos");
        }
        OutputGuard guard = overwrite.createGuard(present(input, power.file));
        present(field).forEach(file -> guard.reserve(file, OutputKind.RESIMULATED_FIELD));
        components.forEach(file -> guard.reserve(file, OutputKind.DISPLACEMENT));
        present(gadget).forEach(file -> guard.reserve(file, OutputKind.INITIAL_CONDITIONS));
        present(halos).forEach(file -> guard.reserve(file, OutputKind.SIMULATED_CATALOGUE));
    }
}
