/** The subcommands and options that explain a run or a machine. */
@NullMarked
package dev.tilechol.cli.diagnosis;

import org.jspecify.annotations.NullMarked;
