package dev.tilechol.inputs.matrix;

import dev.tilechol.tlr.compress.BlockSource;
import dev.tilechol.tlr.dense.Matrix;

/** A matrix given by its entries. It keeps the user's order, and its tiles are formed in full. */
public final class EntryMatrix implements TiledMatrix {
  private final Entries entries;
  private final Tiling tiling;
  private final double[] scales;

  /** The caller checks that each {@link #scale} is positive and finite before it asks for tiles. */
  public EntryMatrix(Entries entries, int tileSize) {
    this.entries = entries;
    tiling = new Tiling(entries.size(), tileSize);
    scales = new double[entries.size()];
    for (int i = 0; i < scales.length; i++) {
      scales[i] = Math.sqrt(Math.max(0, entries.get(i, i)));
    }
  }

  @Override
  public Tiling tiling() {
    return tiling;
  }

  @Override
  public int inputRow(int position) {
    return position;
  }

  @Override
  public double scale(int position) {
    return scales[position];
  }

  @Override
  public BlockSource block(int m, int k) {
    return new Block(m, k);
  }

  private final class Block implements BlockSource {
    private final int m;
    private final int k;

    Block(int m, int k) {
      this.m = m;
      this.k = k;
    }

    @Override
    public int rows() {
      return tiling.size(m);
    }

    @Override
    public int columns() {
      return tiling.size(k);
    }

    @Override
    public void fill(int firstRow, int firstColumn, Matrix into) {
      int row = tiling.start(m) + firstRow;
      int column = tiling.start(k) + firstColumn;
      entries.fill(row, column, into);
      for (int j = 0; j < into.columns(); j++) {
        for (int i = 0; i < into.rows(); i++) {
          into.set(i, j, into.get(i, j) / scales[row + i] / scales[column + j]);
        }
      }
    }

    @Override
    public BlockSource transposed() {
      return new Block(k, m);
    }

    @Override
    public double normBound() {
      return entries.isZero(tiling.start(m), tiling.start(k), rows(), columns())
          ? 0
          : Double.POSITIVE_INFINITY;
    }
  }
}
