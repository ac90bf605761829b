/** The report: one small HTML file that needs no network. */
package dev.tilechol.instrumentation.page;
