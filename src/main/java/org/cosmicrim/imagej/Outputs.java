package org.cosmicrim.imagej;

import ij.IJ;
import ij.ImagePlus;
import ij.gui.Plot;
import ij.measure.ResultsTable;
import java.lang.reflect.Field;
import org.cosmicrim.command.CosmicCommand;
import org.cosmicrim.command.DescribedImage;
import org.scijava.plugin.Parameter;
import org.scijava.util.ClassUtils;

/** Shows a command's outputs in the order of their declaration, so that the last image becomes the active one. */
final class Outputs {
    private static final String RESULTS = "Results";

    /** In screen pixels. At its own size a 64³ volume is a postage stamp. */
    private static final int WINDOW_SIDE = 384;

    private Outputs() {}

    static void show(CosmicCommand command, boolean interactive) {
        CommandType type = new CommandType(command.getClass());
        for (Field field : type.outputs()) {
            Object output = ClassUtils.getValue(field, command);
            if (output instanceof DescribedImage image) {
                show(image.toImagePlus());
            } else if (output instanceof ResultsTable table) {
                show(table, field.getAnnotation(Parameter.class).label());
            } else if (output instanceof ImagePlus picture) {
                show(picture);
            } else if (output instanceof Plot plot) {
                plot.show();
            } else if (output instanceof String text) {
                if (interactive) {
                    IJ.showMessage(type.label(), Complaints.wrapped(text));
                } else {
                    IJ.log(text);
                }
            }
        }
    }

    static void show(ImagePlus image) {
        image.setTitle(OpenImages.unusedTitle(image.getTitle()));
        image.show();
        enlarge(image);
    }

    static void enlarge(ImagePlus image) {
        int zoom = WINDOW_SIDE / Math.max(image.getWidth(), image.getHeight());
        if (image.getWindow() != null && zoom > 1) {
            image.getCanvas().setMagnification(zoom);
            image.getCanvas().setSize(zoom * image.getWidth(), zoom * image.getHeight());
            image.getWindow().pack();
        }
    }

    /** Rows for Results are added to those that are there, as Measure does. Any other table is replaced. */
    private static void show(ResultsTable table, String title) {
        if (!title.equals(RESULTS)) {
            table.show(title);
            return;
        }
        ResultsTable results = ResultsTable.getResultsTable();
        for (int row = 0; row < table.size(); row++) {
            results.addRow();
            results.addLabel(table.getLabel(row));
            for (int column = 0; column <= table.getLastColumn(); column++) {
                results.addValue(table.getColumnHeading(column), table.getValueAsDouble(column, row));
            }
        }
        results.show(RESULTS);
    }
}
