/** The subcommands on Gaussian processes, and the model file that they share. */
@NullMarked
package dev.tilechol.cli.statistics;

import org.jspecify.annotations.NullMarked;
