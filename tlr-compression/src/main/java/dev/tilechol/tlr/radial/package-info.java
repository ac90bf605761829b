/** Functions of distance, evaluated for many points at once. */
package dev.tilechol.tlr.radial;
