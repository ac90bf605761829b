/** The page, trace and table in which a run explains itself. */
package dev.tilechol.cli.report;
