package org.cosmicrim.compute.nd4j;

import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** A buffer that lives where it was last written, on the host or in an ND4J array, and crosses only when it is read. */
final class MirroredBuffer extends HostBuffer {
    private final IntConsumer onTransfer;
    private @Nullable INDArray array;
    private boolean onHost = true;
    private boolean onDevice;

    MirroredBuffer(int size, IntConsumer onTransfer) {
        super(size);
        this.onTransfer = onTransfer;
    }

    @Override
    synchronized float[] forReading() {
        if (!onHost) {
            Nd4j.getExecutioner().commit();
            array().data().asNioFloat().get(0, values()); // the CUDA backend copies to the host before it answers
            onHost = true;
            onTransfer.accept(size);
        }
        return values();
    }

    @Override
    synchronized float[] forWriting() {
        onHost = true;
        onDevice = false;
        return values();
    }

    synchronized boolean isOnHost() {
        return onHost;
    }

    synchronized INDArray deviceForReading() {
        if (!onDevice) {
            array().data().setData(values()); // unlike a write through asNioFloat, this reaches the device
            onDevice = true;
            onTransfer.accept(size);
        }
        return array();
    }

    synchronized INDArray deviceForWriting() {
        onDevice = true;
        onHost = false;
        return array();
    }

    private INDArray array() {
        if (array == null) {
            array = Nd4j.create(DataType.FLOAT, size);
        }
        return array;
    }

    @Override
    public void close() {
        if (array != null) {
            array.close();
        }
    }
}
