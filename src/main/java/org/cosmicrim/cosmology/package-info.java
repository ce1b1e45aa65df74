/** The background: growth of structure and the linear power spectrum. */
@NullMarked
package org.cosmicrim.cosmology;

import org.jspecify.annotations.NullMarked;
