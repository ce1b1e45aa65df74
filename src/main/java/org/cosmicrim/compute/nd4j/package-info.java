/** The {@code nd4j} engine: convolutions by ND4J, and threaded host kernels whose results do not depend on the thread count. */
@NullMarked
package org.cosmicrim.compute.nd4j;

import org.jspecify.annotations.NullMarked;
