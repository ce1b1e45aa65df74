package org.cosmicrim.command;

import ij.measure.ResultsTable;
import java.io.File;
import org.cosmicrim.task.Calibrate;
import org.cosmicrim.task.Session;
import org.cosmicrim.task.Simulations;
import org.scijava.ItemIO;
import org.scijava.command.Command;
import org.scijava.plugin.Parameter;
import org.scijava.plugin.Plugin;
import org.scijava.widget.FileWidget;

@Plugin(
        type = Command.class,
        label = "Calibrate Bias",
        description = "Fits the forward model's bias and noise to simulations whose initial fields are known.",
        headless = true)
public final class CalibrateBias extends HaloCommand {
    @Parameter(
            label = "Simulations",
            description = Help.SIMULATIONS,
            style = FileWidget.DIRECTORY_STYLE,
            persist = false)
    public File folder;

    @Parameter(
            type = ItemIO.OUTPUT,
            label = "Calibration",
            description = "The noise in (Mpc/h)^3 against k in h/Mpc, beside b1 and b2.")
    public ResultsTable table;

    @Override
    void execute(Session session) {
        Simulations simulations = simulations(folder);
        table = ResultsTables.calibration(perform(session, new Calibrate(simulations)), simulations.box());
    }
}
