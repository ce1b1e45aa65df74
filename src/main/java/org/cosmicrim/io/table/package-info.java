/** Rows of numbers in text or binary files, and which of their columns describe halos. */
@NullMarked
package org.cosmicrim.io.table;

import org.jspecify.annotations.NullMarked;
