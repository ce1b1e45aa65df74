/** One small class for each file format. */
@NullMarked
package org.cosmicrim.io;

import org.jspecify.annotations.NullMarked;
