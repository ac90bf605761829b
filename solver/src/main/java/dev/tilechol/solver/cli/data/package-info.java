/** The options that name files and columns, and the plain arrays that they are read into. */
package dev.tilechol.solver.cli.data;
