package org.cosmicrim.io.table;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.cosmicrim.BadInputException;

/** Refuses a line of over {@link #MAX_LINE_BYTES}, which a reader would otherwise buffer until memory runs out. */
final class LineLimitInputStream extends FilterInputStream {
    private static final int MAX_LINE_BYTES = 1 << 20;

    private int lineBytes;

    LineLimitInputStream(InputStream source) {
        super(source);
    }

    /** Decoders read in blocks that are far shorter than the limit, so only a block's last line end matters. */
    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int byteCount = super.read(buffer, offset, length);
        int end = offset + Math.max(byteCount, 0);
        int lineStart = end;
        while (lineStart > offset && buffer[lineStart - 1] != '\n' && buffer[lineStart - 1] != '\r') {
            lineStart--;
        }
        lineBytes = (lineStart == offset ? lineBytes : 0) + end - lineStart;
        if (lineBytes > MAX_LINE_BYTES) {
            throw new BadInputException("a line is longer than the limit of 1 MB; give text with one row on each line");
        }
        return byteCount;
    }
}
