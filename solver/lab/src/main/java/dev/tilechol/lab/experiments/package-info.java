/** Timing experiments: fresh processes in shuffled order, and statistics over their launches. */
@NullMarked
package dev.tilechol.lab.experiments;

import org.jspecify.annotations.NullMarked;
