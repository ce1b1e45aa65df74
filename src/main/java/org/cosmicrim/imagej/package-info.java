/** The commands in ImageJ: menus, dialogs, macro options, recording, windows and viewers. */
@NullMarked
package org.cosmicrim.imagej;

import org.jspecify.annotations.NullMarked;
