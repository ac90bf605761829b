/** Tables as people save them, read into columns of numbers, times and labels, and written back. */
package dev.tilechol.inputs.table;
