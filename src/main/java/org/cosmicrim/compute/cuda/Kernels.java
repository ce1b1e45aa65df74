package org.cosmicrim.compute.cuda;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.bytedeco.cuda.cudart.CUfunc_st;
import org.bytedeco.cuda.cudart.CUmod_st;
import org.bytedeco.cuda.global.cudart;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;
import org.cosmicrim.compute.Tensor;

/** Loads our CUDA sources and launches their kernels. */
final class Kernels implements AutoCloseable {
    /** As in the sources. */
    static final int THREADS = 256;

    /** A kernel's arguments take at most 4 kB. */
    private static final int MOST_ARGUMENTS = 512;

    record Blocks(int x, int y, int z, int threads, int sharedBytes) {
        Blocks(int x, int y, int z) {
            this(x, y, z, THREADS, 0);
        }
    }

    private final Device device;
    private final Nvrtc compiler;
    private final List<CUmod_st> loaded = new ArrayList<>();
    private final LongPointer slots = new LongPointer((long) MOST_ARGUMENTS);
    private final LongBuffer slotView = slots.asBuffer();
    private final LongPointer addresses = new LongPointer(LongStream.range(0, MOST_ARGUMENTS)
            .map(i -> slots.address() + Long.BYTES * i)
            .toArray());
    private final PointerPointer<Pointer> slotAddresses = new PointerPointer<>(addresses);
    private final PointerPointer<Pointer> noExtras = new PointerPointer<>();

    Kernels(Device device) {
        this.device = device;
        compiler = new Nvrtc(device.capability());
    }

    static int pieces(long count, long length) {
        return (int) ((count + length - 1) / length);
    }

    Unit load(String source) {
        device.bind();
        CUmod_st module = new CUmod_st();
        try (BytePointer code = new BytePointer(compiler.machineCode(source))) {
            Device.check(cudart.cuModuleLoadData(module, code));
        }
        loaded.add(module);
        return new Unit(module);
    }

    /** The kernels of one source. Arguments are ints, floats, tensors, device pointers, or addresses as longs. */
    final class Unit {
        private final CUmod_st module;
        private final Map<String, CUfunc_st> functions = new HashMap<>();

        private Unit(CUmod_st module) {
            this.module = module;
        }

        /** One thread for each of {@code count} items. The count is the kernel's first argument. */
        void each(String name, int count, Object... arguments) {
            slotView.put(0, count);
            queue(name, new Blocks(pieces(count, THREADS), 1, 1), 1, arguments);
        }

        void launch(String name, Blocks blocks, Object... arguments) {
            queue(name, blocks, 0, arguments);
        }

        private void queue(String name, Blocks blocks, int firstSlot, Object[] arguments) {
            for (int i = 0; i < arguments.length; i++) {
                slotView.put(firstSlot + i, bits(arguments[i]));
            }
            device.bind();
            CUfunc_st function = functions.computeIfAbsent(name, key -> find(key, blocks.sharedBytes()));
            Device.check(cudart.cuLaunchKernel(
                    function,
                    blocks.x(),
                    blocks.y(),
                    blocks.z(),
                    blocks.threads(),
                    1,
                    1,
                    blocks.sharedBytes(),
                    device.stream(),
                    slotAddresses,
                    noExtras));
        }

        private CUfunc_st find(String name, int sharedBytes) {
            CUfunc_st function = new CUfunc_st();
            Device.check(cudart.cuModuleGetFunction(function, module, name));
            Device.check(cudart.cuFuncSetAttribute(
                    function, cudart.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, sharedBytes));
            return function;
        }
    }

    /** The host is little-endian, so a four-byte argument is the start of its slot. */
    private static long bits(Object argument) {
        if (argument instanceof Float value) {
            return Float.floatToRawIntBits(value);
        } else if (argument instanceof Boolean value) {
            return value ? 1 : 0;
        } else if (argument instanceof Tensor tensor) {
            return DeviceMemory.of(tensor).address();
        } else if (argument instanceof Pointer pointer) {
            return pointer.address();
        }
        return ((Number) argument).longValue();
    }

    @Override
    public void close() {
        loaded.forEach(cudart::cuModuleUnload);
        slots.close();
        addresses.close();
    }
}
