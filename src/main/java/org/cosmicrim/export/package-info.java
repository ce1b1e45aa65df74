/** A trained cell as a DeepLearning4J graph, traced from the network's one definition. */
@NullMarked
package org.cosmicrim.export;

import org.jspecify.annotations.NullMarked;
