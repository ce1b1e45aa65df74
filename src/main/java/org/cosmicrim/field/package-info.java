/** Boxes, the volumes and catalogues in them, and the way from a catalogue to a grid. */
@NullMarked
package org.cosmicrim.field;

import org.jspecify.annotations.NullMarked;
