/** The recurrent cell, its layers and its weights. */
@NullMarked
package org.cosmicrim.network;

import org.jspecify.annotations.NullMarked;
