package org.cosmicrim.compute;

import java.util.List;
import java.util.stream.IntStream;

/** One of the equal pieces into which a formula cuts a tensor. */
record Part(Split split, int index) implements Term {
    /** A cut into {@code count} pieces, across the channels if {@code interleaved}, otherwise across the planes. */
    record Split(Tensor tensor, boolean interleaved, int count) {
        Split {
            if ((interleaved ? tensor.shape().channels() : tensor.shape().planes()) % count != 0) {
                throw new IllegalArgumentException("cannot cut " + tensor.shape() + " into " + count);
            }
        }

        List<Term> parts() {
            return IntStream.range(0, count)
                    .<Term>mapToObj(i -> new Part(this, i))
                    .toList();
        }

        /** The same cut through another tensor. */
        Split of(Tensor other) {
            return new Split(other, interleaved, count);
        }

        Shape partShape() {
            Shape whole = tensor.shape();
            return interleaved
                    ? new Shape(whole.planes(), whole.rows(), whole.channels() / count)
                    : new Shape(whole.planes() / count, whole.rows(), whole.channels());
        }
    }

    static Part whole(Tensor tensor) {
        return new Part(new Split(tensor, false, 1), 0);
    }

    /** Where this part lies in memory, for a kernel that runs over the given shape. */
    Pass.Slice slice(Shape domain) {
        Shape own = split.partShape();
        int offset = index * (split.interleaved() ? own.channels() : own.size());
        Buffer buffer = split.tensor().buffer();
        if (own.equals(domain)) {
            return new Pass.Slice(buffer, offset, split.tensor().shape().channels(), 1);
        }
        if (own.equals(Shape.SCALAR) || own.equals(new Shape(1, 1, domain.channels()))) {
            return new Pass.Slice(buffer, offset, 0, own.channels() == 1 ? 0 : 1);
        }
        throw new IllegalArgumentException("cannot broadcast " + own + " to " + domain);
    }
}
