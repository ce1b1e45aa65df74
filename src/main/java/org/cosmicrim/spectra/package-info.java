/** Power spectra, and the paper's measures of a reconstruction: r_c and t_f (Eq. 3). */
@NullMarked
package org.cosmicrim.spectra;

import org.jspecify.annotations.NullMarked;
