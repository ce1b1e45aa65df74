package org.cosmicrim.compute;

/** A run of floats in an engine's memory. */
public interface Buffer extends AutoCloseable {
    /** Overwrites {@code count} floats from {@code at} on, with the values from {@code from} on. */
    void write(int at, float[] values, int from, int count);

    /** Waits for the kernels queued so far, then fills the array from the start. */
    void read(float[] values);

    @Override
    void close();
}
