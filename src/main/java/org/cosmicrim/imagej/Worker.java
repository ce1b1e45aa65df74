package org.cosmicrim.imagej;

import ij.IJ;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.cosmicrim.command.CosmicCommand;

/**
 * Runs commands on a thread of their own while the caller watches for Esc. So Esc answers at once, even inside a long
 * kernel, and ImageJ never kills a thread that is using the engine.
 */
final class Worker {
    private static final int POLL_MILLISECONDS = 50;

    private static final ExecutorService THREAD = Executors.newSingleThreadExecutor(work -> {
        Thread thread = new Thread(work, "CosmicRIM");
        thread.setDaemon(true);
        return thread;
    });

    private Worker() {}

    static void run(String label, CosmicCommand command) {
        command.reportTo(new StatusBar());
        IJ.resetEscape();
        IJ.showStatus(label + "... (Esc stops it)");
        long start = System.nanoTime();
        try {
            await(THREAD.submit(command));
        } catch (CancellationException e) {
            command.cancel("Esc");
            throw e;
        } finally {
            IJ.showProgress(1.0);
            IJ.showStatus("");
        }
        IJ.showStatus(label + ": " + IJ.d2s((System.nanoTime() - start) / 1e9, 2) + " s");
    }

    private static void await(Future<?> work) {
        while (!IJ.escapePressed()) {
            try {
                work.get(POLL_MILLISECONDS, TimeUnit.MILLISECONDS);
                return;
            } catch (TimeoutException stillWorking) {
                // look at the key again
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                break;
            } catch (ExecutionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
            }
        }
        throw new CancellationException();
    }
}
