package org.cosmicrim.imagej;

import ij.IJ;
import ij.Macro;
import ij.plugin.PlugIn;
import ij.plugin.frame.Recorder;
import java.awt.GraphicsEnvironment;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.cosmicrim.BadInputException;
import org.cosmicrim.command.CosmicCommand;
import org.cosmicrim.command.EngineCommand;

/**
 * The one adapter from ImageJ's menu to the commands; plugins.config names a command's class as its argument. The
 * commands have no SciJava menu path, because Fiji would then parse macro options its own way, and open a dialog for
 * any key that is left out.
 */
public final class MenuEntry implements PlugIn {
    @Override
    public void run(String className) {
        String options = Macro.getOptions();
        // ImageJ drops empty options, so run("...", "") is known only by the name that IJ.run gives its thread.
        boolean scripted = options != null
                || GraphicsEnvironment.isHeadless()
                || (IJ.macroRunning() && Thread.currentThread().getName().startsWith("Run$_"));
        CommandType type = CommandType.named(className);
        try {
            if (scripted) {
                Outputs.show(execute(type, MacroOptions.parse(Objects.requireNonNullElse(options, ""))), false);
            } else {
                converse(type);
            }
        } catch (BadInputException e) {
            Complaints.stop(type.label(), e);
        } catch (CancellationException e) {
            IJ.showStatus(type.label() + " was cancelled");
            Recorder.disableCommandRecording();
            Macro.abort();
        } catch (RuntimeException e) {
            if (!Macro.MACRO_CANCELED.equals(e.getMessage())) { // ImageJ would let the macro go on
                IJ.handleException(e);
                Complaints.stop(type.label(), new BadInputException("failed with " + e + "; please report this", e));
            }
            throw e;
        }
    }

    /** After bad input the dialog comes back as it was left. */
    private static void converse(CommandType type) {
        boolean recording = Recorder.getCommand() != null;
        Recorder.disableCommandRecording(); // ImageJ would record quotes and backslashes as code
        CommandDialog dialog = new CommandDialog(type);
        while (dialog.ask()) {
            try {
                CosmicCommand command = execute(type, dialog.options());
                if (recording) {
                    Recorder.recordString(MacroOptions.call(type.label(), dialog.options(), Recorder.scriptMode()));
                }
                Outputs.show(command, true);
                return;
            } catch (BadInputException e) {
                if (type.settings().isEmpty()) {
                    throw e;
                }
                Complaints.tell(type, e);
                dialog.reveal(String.valueOf(e.getMessage()));
            }
        }
    }

    private static CosmicCommand execute(CommandType type, Map<String, String> options) {
        CosmicCommand command = type.configured(options);
        if (command instanceof EngineCommand) {
            Worker.run(type.label(), command);
        } else {
            command.reportTo(new StatusBar());
            command.run();
        }
        return command;
    }
}
