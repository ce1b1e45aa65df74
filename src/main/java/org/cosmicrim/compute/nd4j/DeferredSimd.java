package org.cosmicrim.compute.nd4j;

import org.jspecify.annotations.Nullable;

/**
 * Kernels that round exactly as the plain loops do, and so can take over at any time. They cost half a second to load
 * and compile, so they wait until there has been enough work to repay that.
 */
final class DeferredSimd<T extends Simd.Kernels> {
    /** In cells or coordinates. */
    static final long WORTHWHILE = 100_000_000;

    private final Class<T> type;
    private long work;
    private @Nullable T loaded;

    DeferredSimd(Class<T> type) {
        this.type = type;
    }

    /** For the thread that hands out the work, before it does. */
    void expect(long more) {
        if (work < WORTHWHILE && work + more >= WORTHWHILE) {
            loaded = Simd.load(type);
        }
        work += more;
    }

    @Nullable
    T loaded() {
        return loaded;
    }
}
