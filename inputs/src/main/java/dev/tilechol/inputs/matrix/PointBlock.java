package dev.tilechol.inputs.matrix;

import dev.tilechol.tlr.compress.BlockSource;
import dev.tilechol.tlr.dense.Matrix;
import java.util.Optional;

/** The weighted correlations between two clusters; within one cluster, the diagonal is 1. */
record PointBlock(
    Correlation correlation,
    TiledPoints rowCloud,
    Cluster down,
    TiledPoints columnCloud,
    Cluster across)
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
    correlation.fill(
        rowCloud.points(),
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
    return new PointBlock(correlation, columnCloud, across, rowCloud, down);
  }

  @Override
  public double normBound() {
    return correlation.bound(down.gap(across)) * Math.sqrt((double) rows() * columns());
  }

  @Override
  public Optional<Landmarks> landmarks() {
    return !isDiagonal() && isSmooth()
        ? Optional.of(new Landmarks(down.landmarks().indices(), across.landmarks().indices()))
        : Optional.empty();
  }

  @Override
  public Optional<Quadrants> quadrants() {
    if (down.halves().isEmpty() || across.halves().isEmpty() || Double.isInfinite(normBound())) {
      return Optional.empty();
    }
    return Optional.of(
        new Quadrants(quadrant(0, 0), quadrant(0, 1), quadrant(1, 0), quadrant(1, 1)));
  }

  private BlockSource quadrant(int row, int column) {
    return new PointBlock(
        correlation, rowCloud, down.halves().get(row), columnCloud, across.halves().get(column));
  }

  /** Where clusters are wide beside the range, two close points could hide from the landmarks. */
  private boolean isSmooth() {
    double gap = down.gap(across);
    double separation = correlation.separation(gap);
    return Double.isFinite(separation)
        && gap >= separation * Math.min(down.diameter(), across.diameter())
        && Math.max(down.landmarks().radius(), across.landmarks().radius())
            <= correlation.samplingRadius(gap);
  }

  private boolean isDiagonal() {
    return down.equals(across);
  }
}
