/** The command line. It parses options, reads and writes files, and leaves the work to the tasks. */
@NullMarked
package org.cosmicrim.cli;

import org.jspecify.annotations.NullMarked;
