package org.cosmicrim.export;

import java.io.IOException;
import java.io.OutputStream;

/** The service through which the ND4J engine's folder, where DeepLearning4J lies, writes a graph. */
public interface GraphWriter {
    void write(Trace trace, OutputStream stream) throws IOException;
}
