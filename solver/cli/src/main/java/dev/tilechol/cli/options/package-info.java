/** The options that several subcommands share, and the run of the solver that they set up. */
@NullMarked
package dev.tilechol.cli.options;

import org.jspecify.annotations.NullMarked;
