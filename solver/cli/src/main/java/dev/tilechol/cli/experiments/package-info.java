/** The commands that time other commands: scale and compare. */
@NullMarked
package dev.tilechol.cli.experiments;

import org.jspecify.annotations.NullMarked;
