package org.cosmicrim.compute.nd4j;

import java.util.Objects;
import org.cosmicrim.compute.Buffer;
import org.cosmicrim.compute.Tensor;
import org.jspecify.annotations.Nullable;

/** Floats on the Java heap, where the JIT compiler vectorises loops over them. They are allocated on first use. */
class HostBuffer implements Buffer {
    final int size;
    private volatile float @Nullable [] values;

    HostBuffer(int size) {
        this.size = size;
    }

    /** It may be longer than the tensor that it holds. */
    static float[] array(Buffer buffer) {
        return ((HostBuffer) buffer).forReading();
    }

    static float[] array(Tensor tensor) {
        return array(tensor.buffer());
    }

    /** For a kernel that overwrites all of it. */
    static float[] target(Buffer buffer) {
        return ((HostBuffer) buffer).forWriting();
    }

    static float[] target(Tensor tensor) {
        return target(tensor.buffer());
    }

    float[] forReading() {
        return values();
    }

    float[] forWriting() {
        return values();
    }

    final float[] values() {
        float[] held = values;
        if (held != null) {
            return held;
        }
        synchronized (this) {
            values = held = Objects.requireNonNullElseGet(values, () -> new float[size]);
            return held;
        }
    }

    @Override
    public void write(int at, float[] source, int from, int count) {
        System.arraycopy(source, from, forWriting(), at, count);
    }

    @Override
    public void read(float[] target) {
        System.arraycopy(forReading(), 0, target, 0, target.length);
    }

    @Override
    public void close() {}
}
