package dev.tilechol.inputs.matrix;

import dev.tilechol.tlr.compress.BlockSource;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A covariance over ordered points. Its geometry tells which tiles need not be formed. */
public final class PointMatrix implements TiledMatrix {
  private final PointCovariance covariance;
  private final TiledPoints cloud;
  private final boolean coarseFirst;

  /** The matrix in k-d order. */
  public PointMatrix(PointCovariance covariance, int tileSize) {
    this(covariance, tileSize, KdOrder.of(covariance.axes(), tileSize), false);
  }

  private PointMatrix(PointCovariance covariance, int tileSize, int[] order, boolean coarseFirst) {
    this.coarseFirst = coarseFirst;
    this.covariance = covariance;
    cloud =
        new TiledPoints(
            covariance.axes(),
            row -> {
              double variance = covariance.variance(row);
              return Math.sqrt(variance / (variance + covariance.diagonal()[row]));
            },
            tileSize,
            order);
  }

  /** The matrix in {@link CoarseFirstOrder}. It must have more than one tile. */
  public static PointMatrix coarseFirst(PointCovariance covariance, int tileSize) {
    return new PointMatrix(
        covariance, tileSize, CoarseFirstOrder.of(covariance.axes(), tileSize), true);
  }

  /** The matrix in any other order. Tiles that are not compact only make it slow. */
  public static PointMatrix inOrder(
      PointCovariance covariance, int tileSize, IntUnaryOperator inputRow) {
    int[] order = IntStream.range(0, covariance.size()).map(inputRow).toArray();
    return new PointMatrix(covariance, tileSize, order, false);
  }

  @Override
  public boolean isCoarseFirst() {
    return coarseFirst;
  }

  @Override
  public Tiling tiling() {
    return cloud.tiling();
  }

  @Override
  public int inputRow(int position) {
    return cloud.inputRow(position);
  }

  @Override
  public double scale(int position) {
    int row = inputRow(position);
    return Math.sqrt(covariance.variance(row) + covariance.diagonal()[row]);
  }

  @Override
  public BlockSource block(int m, int k) {
    return new PointBlock(covariance.correlation(), cloud, cloud.tile(m), cloud, cloud.tile(k));
  }

  /** The rows that other points, in the same units, would add below this matrix. */
  public SiteRows below(double[][] siteAxes, int tileSize) {
    var sites =
        new TiledPoints(
            siteAxes,
            site -> covariance.correlation().deviation(axis -> siteAxes[axis][site]),
            tileSize,
            KdOrder.of(siteAxes, tileSize));
    return new SiteRows(covariance.correlation(), sites, cloud, Math.sqrt(covariance.variance()));
  }
}
