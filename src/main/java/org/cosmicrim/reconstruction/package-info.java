/** From halos back to the initial field: standard reconstruction, and the recurrent inference machine of the paper's Eq. 2. */
@NullMarked
package org.cosmicrim.reconstruction;

import org.jspecify.annotations.NullMarked;
