/** One typed request for each thing that a user does. The command line and Fiji both come through here. */
@NullMarked
package org.cosmicrim.task;

import org.jspecify.annotations.NullMarked;
