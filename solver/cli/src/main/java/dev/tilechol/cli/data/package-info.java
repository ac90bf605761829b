/** The options that name files and columns, and the plain arrays that they are read into. */
@NullMarked
package dev.tilechol.cli.data;

import org.jspecify.annotations.NullMarked;
