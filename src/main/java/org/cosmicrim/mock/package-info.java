/** N-body mocks: the simulation and its halo finder. */
@NullMarked
package org.cosmicrim.mock;

import org.jspecify.annotations.NullMarked;
