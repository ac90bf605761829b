/** What every subcommand is built from: its interface, the user's console and its result. */
@NullMarked
package dev.tilechol.cli.frame;

import org.jspecify.annotations.NullMarked;
