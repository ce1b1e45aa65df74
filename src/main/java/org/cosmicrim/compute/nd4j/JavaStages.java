package org.cosmicrim.compute.nd4j;

import org.jtransforms.fft.FloatFFT_1D;

/** The stages by JTransforms, for machines where FFTW has no build or cannot load. */
final class JavaStages implements ComplexStages {
    private final Size size;
    private final Lines alongX;
    private final Lines alongY;
    private final Lines alongZ;

    private static final class Lines {
        private final FloatFFT_1D transform;
        private final float[] line;

        Lines(int length) {
            transform = new FloatFFT_1D(length);
            line = new float[2 * length];
        }

        /** In place, on {@code count} lines that start {@code apart} floats apart. */
        void transform(boolean forward, float[] values, int start, int stride, int count, int apart) {
            for (int first = start; first < start + count * apart; first += apart) {
                Loops.copyRows(values, first, stride, line, 0, 2, line.length / 2, 2);
                if (forward) {
                    transform.complexForward(line);
                } else {
                    transform.complexInverse(line, false);
                }
                Loops.copyRows(line, 0, 2, values, first, stride, line.length / 2, 2);
            }
        }
    }

    JavaStages(Size size) {
        this.size = size;
        alongX = new Lines(size.width());
        alongY = new Lines(size.height());
        alongZ = new Lines(size.depth());
    }

    @Override
    public void transformSheet(boolean forward, float[] from, int start, float[] to, int at) {
        int row = 2 * size.width();
        int stride = forward ? 2 * size.pitch() : row;
        Loops.copyRows(from, start, forward ? row : 2 * size.pitch(), to, at, stride, size.height(), row);
        alongX.transform(forward, to, at, 2, size.height(), stride);
        alongY.transform(forward, to, at, stride, size.width(), 2);
    }

    @Override
    public void transformColumns(boolean forward, int count, float[] from, int start, float[] to, int at) {
        Loops.copyRows(from, start, size.sheetFloats(), to, at, size.sheetFloats(), size.depth(), 2 * count);
        alongZ.transform(forward, to, at, size.sheetFloats(), count, 2);
    }
}
