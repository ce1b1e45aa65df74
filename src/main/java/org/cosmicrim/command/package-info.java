/** SciJava commands on ImgLib2 images. A parameter's declaration also gives its dialog, macro key and reference. */
@NullMarked
package org.cosmicrim.command;

import org.jspecify.annotations.NullMarked;
