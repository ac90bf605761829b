/** The time of a whole command or program, by the kind of work. */
package dev.tilechol.instrumentation.stages;
