/** The {@code cuda} engine, for NVIDIA GPUs from Turing on. It needs none of ND4J's native libraries. */
@NullMarked
package org.cosmicrim.compute.cuda;

import org.jspecify.annotations.NullMarked;
