/** Figures as they read in messages. */
package dev.tilechol.instrumentation.text;
