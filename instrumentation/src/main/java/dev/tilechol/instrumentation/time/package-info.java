/** The clock that every measurement reads, so that tests and replay can supply their own. */
package dev.tilechol.instrumentation.time;
