/** What every layer shares: the user-facing error, progress, and the installation's folders. */
@NullMarked
package org.cosmicrim;

import org.jspecify.annotations.NullMarked;
