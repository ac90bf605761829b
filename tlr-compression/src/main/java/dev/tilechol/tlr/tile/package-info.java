/** The formats of a tile, their products and their bytes. */
package dev.tilechol.tlr.tile;
