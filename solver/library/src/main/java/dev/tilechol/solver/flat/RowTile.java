package dev.tilechol.solver.flat;

import dev.tilechol.tlr.tile.Tile;

/** One tile of a row of L, and its tile column. A row travels as those that are not zero. */
record RowTile(int column, Tile tile) {}
