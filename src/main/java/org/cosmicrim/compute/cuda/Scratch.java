package org.cosmicrim.compute.cuda;

import java.util.ArrayDeque;
import java.util.Deque;
import org.bytedeco.javacpp.FloatPointer;
import org.cosmicrim.compute.Buffer;

/**
 * Memory that a kernel needs only while it runs. It at least doubles when it grows, and the smaller buffers are kept,
 * because a recorded graph may still point at them.
 */
final class Scratch implements AutoCloseable {
    private final DeviceMemory memory;
    private final Deque<Buffer> buffers = new ArrayDeque<>();
    private long size;

    Scratch(DeviceMemory memory) {
        this.memory = memory;
    }

    FloatPointer atLeast(long floats) {
        if (floats > size || buffers.isEmpty()) {
            long grown = Math.max(floats, 2 * size);
            buffers.push(memory.allocate(grown));
            size = grown;
        }
        return DeviceMemory.of(buffers.element());
    }

    @Override
    public void close() {
        buffers.forEach(Buffer::close);
    }
}
