/** What uses DeepLearning4J. It is loaded from the ND4J engine's folder, and nothing imports it. */
@NullMarked
package org.cosmicrim.export.dl4j;

import org.jspecify.annotations.NullMarked;
