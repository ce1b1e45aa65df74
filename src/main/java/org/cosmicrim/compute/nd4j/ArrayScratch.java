package org.cosmicrim.compute.nd4j;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Reusable ND4J arrays. Left to itself ND4J frees device memory only when the garbage collector happens to run. */
final class ArrayScratch implements AutoCloseable {
    private final Map<Long, Deque<INDArray>> idle = new HashMap<>();
    private final IdentityHashMap<INDArray, INDArray> lent = new IdentityHashMap<>();

    INDArray borrow(long... shape) {
        long length = Arrays.stream(shape).reduce(1, Math::multiplyExact);
        INDArray flat = Objects.requireNonNullElseGet(idle(length).poll(), () -> Nd4j.create(DataType.FLOAT, length));
        INDArray shaped = flat.reshape('c', shape);
        lent.put(shaped, flat);
        return shaped;
    }

    void giveBack(INDArray... arrays) {
        for (INDArray shaped : arrays) {
            idle(shaped.length()).push(Objects.requireNonNull(lent.remove(shaped)));
        }
    }

    private Deque<INDArray> idle(long length) {
        return idle.computeIfAbsent(length, key -> new ArrayDeque<>());
    }

    @Override
    public void close() {
        idle.values().forEach(arrays -> arrays.forEach(INDArray::close));
        idle.clear();
    }
}
