package dev.tilechol.inputs.matrix;

import dev.tilechol.tlr.compress.BlockSource;

/** A covariance over points, in k-d order. Its geometry tells which tiles need not be formed. */
public final class PointMatrix implements TiledMatrix {
  private final PointCovariance covariance;
  private final Decay decay;
  private final Cloud cloud;

  public PointMatrix(PointCovariance covariance, int tileSize) {
    this.covariance = covariance;
    decay = new Decay(covariance.correlation());
    double variance = covariance.variance();
    cloud =
        new Cloud(
            covariance.axes(),
            row -> Math.sqrt(variance / (variance + covariance.diagonal()[row])),
            tileSize);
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
    return Math.sqrt(covariance.variance() + covariance.diagonal()[inputRow(position)]);
  }

  @Override
  public BlockSource block(int m, int k) {
    return new PointBlock(decay, cloud, cloud.tile(m), cloud, cloud.tile(k));
  }

  /** The rows that other points, in the same units, would add below this matrix. */
  public SiteRows below(double[][] siteAxes, int tileSize) {
    return new SiteRows(
        decay, new Cloud(siteAxes, _ -> 1, tileSize), cloud, Math.sqrt(covariance.variance()));
  }
}
