package dev.tilechol.inputs.matrix;

import dev.tilechol.tlr.compress.BlockSource;
import dev.tilechol.tlr.dense.Matrix;
import java.util.Optional;

/** The weighted correlations between two clusters; within one cluster, the diagonal is 1. */
record PointBlock(
    Decay decay, TiledPoints rowCloud, Cluster down, TiledPoints columnCloud, Cluster across)
    implements BlockSource {
  @Override
  public int rows() {
    return down.size();
  }

  @Override
  public int columns() {
    return across.size();
  }

  @Override
  public void fill(int firstRow, int firstColumn, Matrix into) {
    rowCloud
        .points()
        .evaluate(
            decay.radial(),
            down.first() + firstRow,
            columnCloud.points(),
            across.first() + firstColumn,
            into);
    if (isDiagonal()) {
      int end = Math.min(firstRow + into.rows(), firstColumn + into.columns());
      for (int i = Math.max(firstRow, firstColumn); i < end; i++) {
        into.set(i - firstRow, i - firstColumn, 1);
      }
    }
  }

  @Override
  public BlockSource transposed() {
    return new PointBlock(decay, columnCloud, across, rowCloud, down);
  }

  @Override
  public double normBound() {
    return decay.bound(down.gap(across)) * Math.sqrt((double) rows() * columns());
  }

  @Override
  public Optional<Landmarks> landmarks() {
    return !isDiagonal() && decay.isSmooth(down, across)
        ? Optional.of(new Landmarks(down.landmarks().indices(), across.landmarks().indices()))
        : Optional.empty();
  }

  @Override
  public Optional<Quadrants> quadrants() {
    if (!decay.falls() || down.halves().isEmpty() || across.halves().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Quadrants(quadrant(0, 0), quadrant(0, 1), quadrant(1, 0), quadrant(1, 1)));
  }

  private BlockSource quadrant(int row, int column) {
    return new PointBlock(
        decay, rowCloud, down.halves().get(row), columnCloud, across.halves().get(column));
  }

  private boolean isDiagonal() {
    return down.equals(across);
  }
}
