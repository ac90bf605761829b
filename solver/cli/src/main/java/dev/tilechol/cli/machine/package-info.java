/** The commands that measure this machine: {@code network} and {@code tune}. */
@NullMarked
package dev.tilechol.cli.machine;

import org.jspecify.annotations.NullMarked;
