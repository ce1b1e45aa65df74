package org.cosmicrim.imagej;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import ij.Executer;
import ij.IJ;
import ij.ImageJ;
import ij.ImagePlus;
import ij.WindowManager;
import ij.macro.Interpreter;
import ij.measure.ResultsTable;
import ij.plugin.Orthogonal_Views;
import java.awt.Button;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.awt.EventQueue;
import java.awt.Label;
import java.awt.Window;
import java.awt.event.ActionEvent;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.cosmicrim.io.ImageStacks;

/** A real ImageJ with its windows, in this process, and a user's hands. */
final class Desktop {
    private Desktop() {}

    static void start() {
        if (IJ.getInstance() == null) {
            System.setProperty(
                    "plugins.dir", Path.of("target/app/lib").toAbsolutePath().toString());
            ImageJ unused = new ImageJ(ImageJ.EMBEDDED);
        }
    }

    static void closeImages() {
        Orthogonal_Views.stop();
        for (ImagePlus image : OpenImages.all()) {
            image.changes = false;
            image.close();
        }
        ResultsTable.getResultsTable().reset();
        WindowManager.setTempCurrentImage(null);
    }

    /** Runs the macro to its end. */
    static void macro(String code) {
        assertNull(failureOf(code));
    }

    /** The message that stopped the macro, on one line, or null. */
    static String failureOf(String code) {
        Interpreter interpreter = new Interpreter();
        interpreter.setIgnoreErrors(true); // no dialog
        String returned = interpreter.run(code + "; return 'finished';", "");
        String message = interpreter.getErrorMessage();
        assertEquals(message == null ? "finished" : null, returned, message);
        return message == null ? null : message.replace('\n', ' ');
    }

    static float[] activeValues() {
        return ImageStacks.values(WindowManager.getCurrentImage());
    }

    /** Chooses the command from the menu. */
    static Thread choose(String label) {
        Thread thread = new Thread(new Executer(label), label);
        thread.start();
        return thread;
    }

    static <T> T await(Supplier<T> found) {
        for (int waited = 0; waited < 30_000; waited += 20) {
            T value = found.get();
            if (value != null) {
                return value;
            }
            IJ.wait(20);
        }
        throw new AssertionError("waited in vain");
    }

    /** Waits until the command is blocked in the dialog: AWT hangs if one is closed while it is still opening. */
    static <T extends Dialog> T dialog(Thread command, Class<T> type) {
        return await(() -> Arrays.stream(Window.getWindows())
                .filter(window -> type.isInstance(window) && window.isShowing() && isInDialog(command))
                .map(type::cast)
                .findFirst()
                .orElse(null));
    }

    private static boolean isInDialog(Thread thread) {
        return thread.getState() == Thread.State.WAITING
                && Arrays.toString(thread.getStackTrace()).contains("WaitDispatchSupport.enter");
    }

    static Stream<Component> parts(Component whole) {
        return Stream.concat(
                Stream.of(whole),
                whole instanceof Container container
                        ? Arrays.stream(container.getComponents()).flatMap(Desktop::parts)
                        : Stream.empty());
    }

    /** The field that follows the label. */
    static <T> T field(Dialog dialog, String label, Class<T> type) {
        return parts(dialog)
                .dropWhile(part ->
                        !(part instanceof Label text && text.getText().strip().equals(label)))
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElseThrow();
    }

    static void press(Dialog dialog, String label) throws Exception {
        Button button = parts(dialog)
                .filter(part -> part instanceof Button b && b.getLabel().strip().equals(label))
                .map(Button.class::cast)
                .findFirst()
                .orElseThrow();
        EventQueue.invokeAndWait(
                () -> button.dispatchEvent(new ActionEvent(button, ActionEvent.ACTION_PERFORMED, label)));
    }
}
