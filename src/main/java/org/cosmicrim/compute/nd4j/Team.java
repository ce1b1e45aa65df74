package org.cosmicrim.compute.nd4j;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Threads that share out one kernel at a time. Kernels last a fraction of a millisecond, about what it takes to wake a
 * parked thread, so helpers spin briefly between them; with a fork-join pool the second core would mostly sleep.
 */
final class Team implements AutoCloseable {
    private static final long SPIN_NANOS = 300_000;

    /** One piece of a kernel. {@code member} numbers the thread, for its scratch memory. */
    interface Piece {
        void run(int index, int member);
    }

    /** The elements {@code from} up to {@code to}. */
    interface Range {
        void run(int from, int to);
    }

    /**
     * Each member starts on its own share of the pieces, and then helps with the others'. So from one kernel to the
     * next a core mostly meets the same part of the box, which is still in its cache.
     */
    private static final class Job {
        private static final int CACHE_LINES_APART = 32;

        final AtomicInteger finished = new AtomicInteger();
        volatile @Nullable Throwable failure;

        private final int count;
        private final int members;
        private final Piece piece;
        private final AtomicIntegerArray claimed;

        Job(int count, int members, Piece piece) {
            this.count = count;
            this.members = members;
            this.piece = piece;
            claimed = new AtomicIntegerArray(members * CACHE_LINES_APART);
        }

        void work(int member) {
            int done = 0;
            for (int turn = 0; turn < members; turn++) {
                int share = (member + turn) % members;
                int end = first(share + 1);
                for (int index = claim(share); index < end; index = claim(share), done++) {
                    try {
                        if (failure == null) { // out of memory, each further piece would wait for a full collection
                            piece.run(index, member);
                        }
                    } catch (RuntimeException | Error e) {
                        failure = e;
                    }
                }
            }
            finished.addAndGet(done);
        }

        private int claim(int share) {
            return first(share) + claimed.getAndIncrement(share * CACHE_LINES_APART);
        }

        private int first(int share) {
            return (int) (((long) share * count + members - 1) / members);
        }
    }

    private final List<Thread> helpers = new ArrayList<>();
    private volatile @Nullable Job job;
    private volatile boolean closed;

    Team(int size) {
        for (int i = 1; i < size; i++) {
            int member = i;
            Thread helper = new Thread(() -> help(member), "cosmicrim-" + i);
            helper.setDaemon(true);
            helper.setContextClassLoader(Team.class.getClassLoader());
            helpers.add(helper);
        }
        helpers.forEach(Thread::start);
    }

    int size() {
        return helpers.size() + 1;
    }

    void each(int count, Piece piece) {
        Job current = new Job(count, Math.max(1, Math.min(count, size())), piece);
        if (count > 1) {
            job = current;
            helpers.stream().limit(count - 1L).forEach(LockSupport::unpark);
        }
        current.work(0);
        for (long began = System.nanoTime(); current.finished.get() < count; ) {
            pause(began, () -> LockSupport.parkNanos(20_000));
        }
        job = null;
        Throwable failure = current.failure;
        if (failure instanceof Error error) {
            throw error;
        } else if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }

    /** Covers 0 up to {@code count} with ranges of the given length. */
    void ranges(int count, int length, Range range) {
        each(pieces(count, length), (i, member) -> range.run(i * length, (int) Math.min(count, (i + 1L) * length)));
    }

    static int pieces(int count, int length) {
        return (int) ((count + length - 1L) / length);
    }

    private void help(int member) {
        long idleSince = System.nanoTime();
        Job served = null;
        while (!closed) {
            Job current = job;
            if (current != null && current != served) {
                served = current;
                current.work(member);
                idleSince = System.nanoTime();
            } else {
                pause(idleSince, LockSupport::park);
            }
        }
    }

    private static void pause(long idleSince, Runnable sleep) {
        if (System.nanoTime() - idleSince < SPIN_NANOS) {
            Thread.onSpinWait();
        } else {
            sleep.run();
        }
    }

    @Override
    public void close() {
        closed = true;
        helpers.forEach(LockSupport::unpark);
    }
}
