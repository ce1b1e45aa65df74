package org.cosmicrim.command;

import java.io.File;
import java.util.List;
import org.cosmicrim.BadInputException;
import org.cosmicrim.field.BoxSize;
import org.cosmicrim.field.Catalogue;
import org.cosmicrim.field.Volume;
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
        label = "Import Catalogue",
        description =
                "Paints a halo catalogue's overdensity on a grid, by cloud-in-cell. Reconstruct Catalogue, which sees each halo, recovers more than this volume holds.",
        headless = true)
public final class ImportCatalogue extends ObservedCommand {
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

    @Parameter(type = ItemIO.OUTPUT, description = "The halos' overdensity.")
    public DescribedImage result;

    @Override
    void execute(Session session) {
        Catalogue catalogue = catalogue(input, BoxSize.of(box, boxY, boxZ), columns, units, dataset, subhalos);
        Volume painted = BadInputException.naming(
                input, () -> perform(session, new Paint(halos(facts().imposedOn(catalogue, redshift), grid))));
        result = DescribedImage.of(DescribedImage.titleOf(input.getName(), "painted"), List.of(painted));
    }
}
