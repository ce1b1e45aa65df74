/** Trains the default network on pairs of halos and true initial fields. */
@NullMarked
package org.cosmicrim.training;

import org.jspecify.annotations.NullMarked;
