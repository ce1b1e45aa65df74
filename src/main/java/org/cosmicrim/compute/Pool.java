package org.cosmicrim.compute;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reuses an engine's buffers, so that repeated work allocates nothing. */
final class Pool {
    /** Past this share of the engine's memory, buffers of other sizes make way for a new one. */
    private static final double HEAP_FULL = 0.86;

    /** On a GPU the FFTs need room too. */
    private static final double DEVICE_FULL = 0.8;

    /** A tensor may take an idle buffer up to so much larger. With exact sizes, a large box needs a fifth more memory. */
    private static final double MOST_ROOM = 1.5;

    private final Engine engine;
    /** By size, in the order in which the sizes were last used. */
    private final Map<Integer, Deque<Buffer>> idle = new LinkedHashMap<>(16, 0.75f, true);

    private @Nullable Set<Buffer> watched;
    private long bytes;

    Pool(Engine engine) {
        this.engine = engine;
    }

    /** A buffer with a count of its holders. The last one to let go returns it to the pool. */
    final class Lease {
        private final Buffer buffer;
        private final int floats;
        private int holders;

        private Lease(Buffer buffer, int floats) {
            this.buffer = buffer;
            this.floats = floats;
        }

        Buffer buffer() {
            if (holders == 0) {
                throw new IllegalStateException("a tensor was used after its scope closed");
            }
            return buffer;
        }

        void hold() {
            holders++;
        }

        void release() {
            if (--holders == 0) {
                idle.computeIfAbsent(floats, size -> new ArrayDeque<>()).push(buffer);
            }
        }
    }

    Lease lease(int wanted) {
        int floats = engine.allowsSpareRoom() ? tightestIdle(wanted) : wanted;
        Deque<Buffer> fitting = idle.get(floats);
        Buffer buffer = fitting == null ? null : fitting.poll();
        if (buffer == null) {
            if (watched == null) {
                freeIdle((long) ((engine.sharesHeap() ? HEAP_FULL : DEVICE_FULL) * engine.capacity())
                        - (long) Float.BYTES * floats);
            }
            buffer = engine.allocate(floats);
            bytes += (long) Float.BYTES * floats;
        }
        if (watched != null) {
            watched.add(buffer);
        }
        return new Lease(buffer, floats);
    }

    /** The size of the smallest idle buffer that would do, or else the one wanted. */
    private int tightestIdle(int wanted) {
        int tightest = Integer.MAX_VALUE;
        for (Map.Entry<Integer, Deque<Buffer>> size : idle.entrySet()) {
            if (size.getKey() >= wanted && !size.getValue().isEmpty()) {
                tightest = Math.min(tightest, size.getKey());
            }
        }
        return tightest < Math.min(MOST_ROOM * wanted + 1, Integer.MAX_VALUE) ? tightest : wanted;
    }

    /** Runs the work, then leases every buffer that it used and gave back, so that nothing else is put there. */
    List<Lease> reserve(Runnable work) {
        Set<Buffer> used = new HashSet<>();
        watched = used;
        try {
            work.run();
        } finally {
            watched = null;
        }
        List<Lease> reserved = new ArrayList<>();
        idle.forEach((floats, buffers) -> {
            buffers.stream().filter(used::contains).forEach(buffer -> reserved.add(new Lease(buffer, floats)));
            buffers.removeIf(used::contains);
        });
        return reserved;
    }

    long bytes() {
        return bytes;
    }

    /** Frees buffers that are not in use, those longest unused first, until at most so many bytes are held in all. */
    void freeIdle(long most) {
        idle.forEach((floats, buffers) -> {
            while (bytes > most && !buffers.isEmpty()) {
                buffers.pop().close();
                bytes -= (long) Float.BYTES * floats;
            }
        });
        idle.values().removeIf(Deque::isEmpty);
    }
}
