package dev.tilechol.tlr.compress;

/** A diagonal tile is not positive definite. */
public final class BadPivotException extends Exception {
  private static final long serialVersionUID = 1;

  private final int row;

  BadPivotException(int row) {
    super("the pivot in row " + row + " is not positive");
    this.row = row;
  }

  /** The first row of the tile, from 0, whose pivot is not positive. */
  public int row() {
    return row;
  }
}
