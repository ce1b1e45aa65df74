package org.cosmicrim.cli;

import java.io.PrintWriter;
import java.util.Locale;
import org.cosmicrim.Progress;

/** Notes as they come, and how far long work has got every ten seconds, in lines that suit a log file too. */
final class TerminalProgress implements Progress {
    private static final long INTERVAL_NANOS = 10_000_000_000L;

    private final PrintWriter stream;
    private long lastTime;
    private int lastDone = -1;

    TerminalProgress(PrintWriter stream) {
        this.stream = stream;
    }

    @Override
    public void advance(int done, int total) {
        long now = System.nanoTime();
        boolean due = lastDone >= 0 && done > lastDone && now - lastTime > INTERVAL_NANOS;
        if (due) {
            double seconds = (now - lastTime) / 1e9 / (done - lastDone);
            stream.printf(
                    Locale.ROOT,
                    "%d of %d, %.3g s each, %.1f min left%n",
                    done,
                    total,
                    seconds,
                    seconds * (total - done) / 60);
        }
        if (due || lastDone < 0) {
            lastTime = now;
            lastDone = done;
        }
    }

    @Override
    public void note(String message) {
        stream.println(message);
    }
}
