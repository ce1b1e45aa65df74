package org.cosmicrim.command;

import java.io.File;
import java.util.List;
import org.cosmicrim.BadInputException;
import org.cosmicrim.field.BoxSize;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.task.MethodSettings;
import org.cosmicrim.task.Session;
import org.jspecify.annotations.Nullable;
import org.scijava.command.Command;
import org.scijava.plugin.Attr;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;

@Plugin(
        type = Command.class,
        label = "Reconstruct Catalogue",
        description =
                "Recovers the linear field at z = 0 from a halo catalogue. It sees each halo, so it recovers more than from a painted volume.",
        headless = true)
public final class ReconstructCatalogue extends ReconstructCommand {
    @Parameter(label = "Catalogue", description = Help.CATALOGUE, style = FileWidget.OPEN_STYLE, persist = false)
    public File input;

    @Parameter(label = Help.GRID_LABEL, description = Help.GRID, required = false, persist = false)
    public @Nullable Integer grid;

    @Parameter(
            label = "Box side along y (Mpc/h)",
            attrs = @Attr(name = Setting.ADVANCED),
            description = Help.OTHER_SIDE,
            required = false,
            persist = false)
    public @Nullable Double boxY;

    @Parameter(
            label = "Box side along z (Mpc/h)",
            attrs = @Attr(name = Setting.ADVANCED),
            description = Help.OTHER_SIDE,
            required = false,
            persist = false)
    public @Nullable Double boxZ;

    @Parameter(
            label = "Columns",
            attrs = @Attr(name = Setting.ADVANCED),
            description = Help.COLUMNS,
            required = false,
            persist = false)
    public String columns = "";

    @Parameter(
            label = "Units",
            attrs = @Attr(name = Setting.ADVANCED),
            description = Help.UNITS,
            required = false,
            persist = false)
    public String units = "";

    @Parameter(
            label = "Data set",
            attrs = @Attr(name = Setting.ADVANCED),
            description = Help.DATASET,
            required = false,
            persist = false)
    public String dataset = "";

    @Parameter(
            label = "Keep subhalos",
            attrs = @Attr(name = Setting.ADVANCED),
            description = Help.SUBHALOS,
            required = false,
            persist = false)
    public boolean subhalos;

    @Override
    void execute(Session session) {
        MethodSettings settings = settings();
        Catalogue catalogue = catalogue(input, BoxSize.of(box, boxY, boxZ), columns, units, dataset, subhalos);
        publish(
                input.getName(),
                List.of(BadInputException.naming(
                        input, () -> solve(session, settings, halos(facts().appliedTo(catalogue), grid), 0, 1))));
    }
}
