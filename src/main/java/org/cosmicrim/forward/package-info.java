/** The differentiable simulation: 2LPT, bias, and the posterior of the paper's Eq. 1. */
@NullMarked
package org.cosmicrim.forward;

import org.jspecify.annotations.NullMarked;
