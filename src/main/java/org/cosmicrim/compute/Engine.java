package org.cosmicrim.compute;

import java.util.List;
import java.util.Optional;

/**
 * The kernels that a processor must supply. Each fills its last argument, which the caller has allocated. Kernels run
 * in order, perhaps after the call returns. An engine serves one thread at a time.
 */
public interface Engine extends AutoCloseable {
    /** The hardware and libraries in use. */
    String description();

    /** Returns why the engine is slower here than it could be, if it is. */
    default Optional<String> getLimitation() {
        return Optional.empty();
    }

    /** Bytes that this engine's buffers can take up in all. */
    long capacity();

    Buffer allocate(int floats);

    void pointwise(Pass pass);

    /** Sums over the rows of each plane and channel. */
    void sumRows(Tensor values, Tensor sums);

    /** Interpolates linearly between knots 0, 1, 2, … at each coordinate. */
    void lookUp(Tensor knots, Tensor coordinates, Tensor values);

    /** The transpose of {@link #lookUp}: shares each value between the two nearest knots. */
    void bin(Tensor values, Tensor coordinates, Tensor knots);

    /** The transpose of {@link #analyse}: field p is the unnormalised inverse FFT of multiplier p · spectrum / twins. */
    void synthesise(Multipliers multipliers, Tensor spectrum, Tensor fields);

    /** The sum over p of the conjugate of multiplier p times the unnormalised FFT of field p. */
    void analyse(Multipliers multipliers, Tensor fields, Tensor spectrum);

    /** Cloud-in-cell: paints each plane of weights into a field of its own. */
    void paint(Points points, Tensor weights, Tensor fields);

    /** The transpose of {@link #paint}: interpolates each field at the points. */
    void read(Points points, Tensor fields, Tensor values);

    /** {@link #read}, and the sum over p of weight p times the gradient of interpolated field p, as three planes. */
    void readWithSlopes(Points points, Tensor fields, Tensor weights, Tensor values, Tensor slopes);

    /** Replaces a field ρ by the φ of zero mean with −∇²φ = ρ − ⟨ρ⟩, spectrally, for cells of unit size. */
    void solvePoisson(Grid grid, Tensor field);

    /** Plane a of the slopes is the four-point difference along axis a, per cell, of field a or of the only field. */
    void differentiate(Grid grid, Tensor fields, Tensor slopes);

    /** {@link #read} of one field's {@link #differentiate}, per unit of position, without storing those three fields. */
    void readGradient(Points points, Tensor field, Tensor gradients);

    /** Periodic cross-correlation with a kernel shaped (taps in z, y, x order; inputs; outputs), or its transpose. */
    void convolve(Grid grid, Tensor input, Tensor kernel, boolean transposed, Tensor output);

    /** The gradient of {@link #convolve} with respect to its kernel. */
    void kernelGradient(Grid grid, Tensor input, Tensor outputGradient, Tensor kernelGradient);

    /** Moves each 2³ block of the fine grid, in z, y, x order, into the channels of one coarse cell, or back. */
    void fold(Grid fine, Tensor input, boolean back, Tensor output);

    /** Each plane is a product of one factor for each axis. They come plane by plane: along x, then y, then z. */
    void multiplyOut(Grid grid, Tensor factors, Tensor planes);

    /** Finds the friends-of-friends groups of some points, and brings them to the host. */
    Groups groups(Groups.Linking linking, Tensor positions, Tensor rates);

    /** The points of a periodic cube and their rates, in an order that suits this engine's memory. It may be the same. */
    default List<Tensor> sortedByPlace(float side, Tensor positions, Tensor rates) {
        return positions.workspace().allScoped(() -> List.of(positions, rates));
    }

    /** Whether buffers come from the Java heap, so that idle ones are in the way of work on the host. */
    default boolean sharesHeap() {
        return true;
    }

    /** Whether a tensor may lie at the start of a buffer that is longer than itself. */
    default boolean allowsSpareRoom() {
        return false;
    }

    /** Waits until every queued kernel has run. */
    default void finish() {}

    /** Whether {@link #record} works. */
    default boolean records() {
        return false;
    }

    /** Stores the kernels that the work queues, without running them. */
    default Recording record(Runnable work) {
        throw new UnsupportedOperationException(description() + " does not record");
    }

    @Override
    void close();

    /** Kernels that can be queued again at once, on the same buffers. */
    interface Recording extends AutoCloseable {
        void play();

        @Override
        void close();
    }
}
