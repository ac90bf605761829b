/** JSON files that people read and edit. */
package dev.tilechol.solver.json;
