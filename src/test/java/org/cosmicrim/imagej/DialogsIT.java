package org.cosmicrim.imagej;

import static org.cosmicrim.imagej.Desktop.choose;
import static org.cosmicrim.imagej.Desktop.dialog;
import static org.cosmicrim.imagej.Desktop.field;
import static org.cosmicrim.imagej.Desktop.macro;
import static org.cosmicrim.imagej.Desktop.press;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ij.IJ;
import ij.Menus;
import ij.gui.GenericDialog;
import ij.gui.MessageDialog;
import ij.measure.ResultsTable;
import ij.plugin.frame.Recorder;
import java.awt.Choice;
import java.awt.EventQueue;
import java.awt.TextField;
import java.awt.event.KeyEvent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cosmicrim.Fixtures;
import org.cosmicrim.io.ImageStacks;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The commands as the menu runs them, in real ImageJ. */
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DialogsIT {
    @BeforeEach
    void start() {
        Desktop.start();
        Desktop.closeImages();
    }

    @Test
    void everyCommandIsInTheMenuAndItsDialogCancels() throws Exception {
        macro("run('Generate Initial Field', 'box=100')");
        for (CommandType type : Reference.commands()) {
            assertTrue(
                    String.valueOf(Menus.getCommands().get(type.label()))
                            .contains(type.type().getName()),
                    type.label());
            if (!type.settings().isEmpty()) {
                Thread command = choose(type.label());
                GenericDialog dialog = dialog(command, GenericDialog.class);
                assertEquals(type.label(), dialog.getTitle());
                press(dialog, "Cancel");
                command.join();
            }
        }
        assertEquals(1, OpenImages.all().size());
    }

    @Test
    void aDialogIsFilledFromTheImageComesBackAfterAMistakeAndRecordsWhatReplays(@TempDir Path folder) throws Exception {
        macro("run('Generate Initial Field', 'box=100'); run('Forward Model', 'b1=0.25 redshift=1')");
        Path power = Files.copy(Fixtures.resource("linear-power-z0.txt"), folder.resolve("it's \"a\" ] \\power.txt"));
        Recorder recorder = new Recorder(false);
        try {
            Thread command = choose("Reconstruct Initial Field");
            press(dialog(command, GenericDialog.class), "More options");
            GenericDialog first = dialog(command, GenericDialog.class);
            assertEquals(
                    "100", field(first, "Box side (Mpc/h)", TextField.class).getText());
            assertEquals("1", field(first, "Redshift", TextField.class).getText());
            assertEquals(
                    "0.25", field(first, "lbfgs, adam: b1", TextField.class).getText());
            field(first, "Linear power table", TextField.class).setText(power.toString());
            field(first, "lbfgs, adam: iterations", TextField.class).setText("many");
            press(first, "OK");
            press(dialog(command, MessageDialog.class), "OK");
            GenericDialog second = dialog(command, GenericDialog.class);
            field(second, "lbfgs, adam: iterations", TextField.class).setText("10");
            press(second, "OK");
            command.join();

            float[] fromDialog = ImageStacks.values(OpenImages.titled("initial-1-evolved-reconstructed"));
            List<String> recorded = recorder.getText()
                    .lines()
                    .filter(line -> line.startsWith("run("))
                    .toList();
            assertEquals(1, recorded.size(), recorder.getText());
            assertFalse(recorded.get(0).contains("box="), recorded.get(0));
            macro("selectImage('initial-1-evolved');" + recorded.get(0));
            assertArrayEquals(fromDialog, ImageStacks.values(OpenImages.titled("initial-1-evolved-reconstructed-2")));
        } finally {
            recorder.close();
        }
    }

    @Test
    void compareOffersTheFieldThatTheEstimateCameFrom() throws Exception {
        macro("run('Generate Initial Field', 'box=100 seed=1'); run('Generate Initial Field', 'box=100 seed=2');"
                + "run('Forward Model', ''); run('Reconstruct Initial Field', 'iterations=10')");
        Thread command = choose("Compare Fields");
        GenericDialog dialog = dialog(command, GenericDialog.class);
        assertEquals("initial-2", field(dialog, "Truth", Choice.class).getSelectedItem());
        press(dialog, "OK");
        command.join();
        assertEquals(
                "initial-2-evolved-reconstructed",
                ResultsTable.getResultsTable().getLabel(0));
    }

    @Test
    void unclearVoxelsAreAskedAbout() throws Exception {
        macro("run('Generate Initial Field', 'box=100'); run('Add...', 'value=0.5 stack')");
        Thread command = choose("Forward Model");
        press(dialog(command, GenericDialog.class), "OK");
        press(dialog(command, MessageDialog.class), "OK");
        GenericDialog again = dialog(command, GenericDialog.class);
        field(again, "Voxels hold", Choice.class).select("overdensity");
        press(again, "OK");
        command.join();
        macro("run('Generate Initial Field', 'box=100'); run('Forward Model', '')");
        Fixtures.assertClose(Desktop.activeValues(), ImageStacks.values(OpenImages.titled("initial-1-evolved")), 1e-4);
    }

    @Test
    void escapeStopsLongWorkWithinASecondAndTheEngineWorksAfterwards() throws Exception {
        macro("run('Generate Initial Field', ''); run('Forward Model', '')");
        Thread command = choose("Reconstruct Initial Field");
        press(dialog(command, GenericDialog.class), "More options");
        GenericDialog dialog = dialog(command, GenericDialog.class);
        field(dialog, "lbfgs, adam: iterations", TextField.class).setText("100000");
        press(dialog, "OK");
        IJ.wait(700);
        EventQueue.invokeAndWait(() -> IJ.getInstance()
                .keyPressed(new KeyEvent(
                        IJ.getInstance(), KeyEvent.KEY_PRESSED, 0, 0, KeyEvent.VK_ESCAPE, KeyEvent.CHAR_UNDEFINED)));
        command.join(1000);
        assertFalse(command.isAlive());
        assertEquals(2, OpenImages.all().size());
        macro("run('Generate Initial Field', 'seed=1')");
        assertArrayEquals(ImageStacks.values(OpenImages.titled("initial-1")), Desktop.activeValues());
    }
}
