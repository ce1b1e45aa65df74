package org.cosmicrim.command;

import java.io.File;
import java.util.List;
import org.cosmicrim.cosmology.Cosmology;
import org.cosmicrim.field.Extent;
import org.cosmicrim.io.DataFiles;
import org.cosmicrim.task.Halos;
import org.cosmicrim.task.Mock;
import org.cosmicrim.task.MockFiles;
import org.cosmicrim.task.Paint;
import org.cosmicrim.task.Session;
import org.jspecify.annotations.Nullable;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;

@Plugin(
        type = Command.class,
        label = "N-body Mock",
        description = "Runs a FastPM simulation, and writes its friends-of-friends halos and its true initial field.",
        headless = true)
public final class MakeMock extends EngineCommand {
    @Parameter(
            label = "Files' stem",
            description = "Writes STEM-halos.fits and STEM-initial.fits.",
            style = FileWidget.SAVE_STYLE,
            persist = false)
    public File output;

    @Parameter(
            label = "Particles along a side",
            description = "The paper's boxes have 512 in 400 Mpc/h.",
            required = false,
            persist = false)
    public int particles = 256;

    @Parameter(label = Help.BOX_LABEL, description = "The periodic box's side.", required = false, persist = false)
    public double box = 200;

    @Parameter(label = "Redshift", description = "When the halos are found.", required = false, persist = false)
    public double redshift;

    @Parameter(
            label = "Number density (h/Mpc)^3",
            description = "Keeps the heaviest halos.",
            required = false,
            persist = false)
    public double density = Mock.DENSITY;

    @Parameter(label = "Seed", description = "For the Gaussian field.", required = false, persist = false)
    public long seed = 1;

    @Parameter(
            label = "Time steps",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "From a = 0.1.",
            required = false,
            persist = false)
    public int steps = Mock.STEPS;

    @Parameter(
            label = "Mesh factor",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "Force mesh cells for each particle along a side.",
            required = false,
            persist = false)
    public int meshFactor = Mock.MESH_FACTOR;

    @Parameter(
            label = "True field's cells along x",
            attrs = @Attr(name = Setting.ADVANCED),
            description = Help.GRID,
            required = false,
            persist = false)
    public @Nullable Integer grid;

    @Parameter(
            label = Help.POWER_LABEL,
            attrs = @Attr(name = Setting.ADVANCED),
            description = Help.POWER,
            style = FileWidget.OPEN_STYLE,
            required = false,
            persist = false)
    public @Nullable File power;

    @Parameter(
            label = "Omega_m",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "Matter density.",
            required = false,
            persist = false)
    public double omegaM = Cosmology.DEFAULT.omegaMatter();

    @Parameter(
            label = "Omega_b",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "Baryon density.",
            required = false,
            persist = false)
    public double omegaB = Cosmology.DEFAULT.omegaBaryon();

    @Parameter(
            label = "h",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "H0 over 100 km/s/Mpc.",
            required = false,
            persist = false)
    public double hubble = Cosmology.DEFAULT.hubble();

    @Parameter(
            label = "n_s",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "Spectral index.",
            required = false,
            persist = false)
    public double ns = Cosmology.DEFAULT.spectralIndex();

    @Parameter(
            label = "sigma8",
            attrs = @Attr(name = Setting.ADVANCED),
            description = "At z = 0.",
            required = false,
            persist = false)
    public double sigma8 = Cosmology.DEFAULT.sigma8();

    @Parameter(label = "Overwrite", description = Help.OVERWRITE, required = false, persist = false)
    public boolean overwrite;

    @Parameter(type = ItemIO.OUTPUT, description = "The true linear field at z = 0.")
    public DescribedImage initial;

    @Parameter(type = ItemIO.OUTPUT, description = "The halos, painted by mass.")
    public DescribedImage result;

    @Override
    void execute(Session session) {
        Mock task = new Mock(
                Extent.cube(box).divided(particles),
                steps,
                meshFactor,
                List.of(redshift),
                density,
                grid,
                new Cosmology(omegaM, omegaB, hubble, ns, sigma8),
                powerTable(power),
                seed);
        MockFiles files = MockFiles.checked(output.getPath(), task.redshifts(), List.of(), overwrite)
                .get(0);
        Mock.Result mock = perform(session, task);
        DataFiles.write(mock.halos().get(0), files.halos());
        DataFiles.write(mock.initial(), files.initial());
        progress().note("wrote " + files.halos() + " and " + files.initial());
        Halos halos =
                Halos.of(mock.halos().get(0), null, mock.initial().box().grid().nx(), null);
        initial = DescribedImage.of(output.getName() + "-initial", List.of(mock.initial()));
        result = DescribedImage.of(output.getName() + "-painted", List.of(perform(session, new Paint(halos))));
    }
}
