/** Tensors that stay on their engine, the operators on them, each with its adjoint, and the tape that composes those. */
@NullMarked
package org.cosmicrim.compute;

import org.jspecify.annotations.NullMarked;
