package org.cosmicrim.compute.cuda;

import java.nio.FloatBuffer;
import org.bytedeco.cuda.global.cudart;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Pointer;
import org.cosmicrim.compute.Buffer;
import org.cosmicrim.compute.Tensor;

/** Buffers on the GPU, and the pinned ring through which the host reaches them without waiting for the stream. */
final class DeviceMemory implements AutoCloseable {
    private static final int RING_FLOATS = 1 << 22;

    private final Device device;
    private final FloatPointer ring;
    private final FloatBuffer ringView;
    private int ringUsed;

    DeviceMemory(Device device) {
        this.device = device;
        Pointer pinned = new Pointer();
        Device.check(cudart.cudaMallocHost(pinned, (long) Float.BYTES * RING_FLOATS));
        ring = new FloatPointer(pinned).capacity(RING_FLOATS).limit(RING_FLOATS);
        ringView = ring.asBuffer();
    }

    static FloatPointer of(Tensor tensor) {
        return of(tensor.buffer());
    }

    static FloatPointer of(Buffer buffer) {
        return ((DeviceBuffer) buffer).pointer;
    }

    Buffer allocate(long floats) {
        device.bind();
        Pointer pointer = new Pointer();
        Device.check(cudart.cudaMalloc(pointer, Float.BYTES * Math.max(floats, 1)));
        return new DeviceBuffer(new FloatPointer(pointer));
    }

    /** Room in the ring that no queued copy still uses. */
    private int claim(int floats) {
        if (ringUsed + floats > RING_FLOATS) {
            device.finish();
            ringUsed = 0;
        }
        ringUsed += floats;
        return ringUsed - floats;
    }

    private void copy(FloatPointer to, int toStart, FloatPointer from, int start, int floats) {
        Device.check(cudart.cudaMemcpyAsync(
                new BytePointer(to).position((long) Float.BYTES * toStart),
                new BytePointer(from).position((long) Float.BYTES * start),
                (long) Float.BYTES * floats,
                cudart.cudaMemcpyDefault,
                device.stream()));
    }

    private final class DeviceBuffer implements Buffer {
        private final FloatPointer pointer;

        DeviceBuffer(FloatPointer pointer) {
            this.pointer = pointer;
        }

        @Override
        public void write(int start, float[] values, int from, int length) {
            for (int done = 0, count; done < length; done += count) {
                count = Math.min(RING_FLOATS, length - done);
                int at = claim(count);
                ringView.put(at, values, from + done, count);
                copy(pointer, start + done, ring, at, count);
            }
        }

        @Override
        public void read(float[] values) {
            for (int done = 0, count; done < values.length; done += count) {
                count = Math.min(RING_FLOATS, values.length - done);
                int at = claim(count);
                copy(ring, at, pointer, done, count);
                device.finish();
                ringView.get(at, values, done, count);
                ringUsed = 0;
            }
        }

        @Override
        public void close() {
            device.bind();
            cudart.cudaFree(pointer);
        }
    }

    @Override
    public void close() {
        cudart.cudaFreeHost(ring);
    }
}
