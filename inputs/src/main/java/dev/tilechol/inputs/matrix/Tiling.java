package dev.tilechol.inputs.matrix;

/** n rows cut into tiles of one size, of which only the last may be smaller. */
public record Tiling(int n, int tileSize) {
  public Tiling {
    if (n < 1 || tileSize < 1) {
      throw new IllegalArgumentException("cannot cut " + n + " rows into tiles of " + tileSize);
    }
    tileSize = Math.min(tileSize, n);
  }

  public int count() {
    return Math.ceilDiv(n, tileSize);
  }

  /** The position of the first row of tile k. */
  public int start(int k) {
    return k * tileSize;
  }

  public int size(int k) {
    return Math.min(tileSize, n - start(k));
  }
}
