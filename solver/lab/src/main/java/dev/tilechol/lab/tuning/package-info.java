/** The measurements from which a profile of the machine is made. */
@NullMarked
package dev.tilechol.lab.tuning;

import org.jspecify.annotations.NullMarked;
