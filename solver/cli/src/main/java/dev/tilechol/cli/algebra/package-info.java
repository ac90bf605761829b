/** The subcommands that work on a matrix as such: `factor` and `solve`. */
@NullMarked
package dev.tilechol.cli.algebra;

import org.jspecify.annotations.NullMarked;
