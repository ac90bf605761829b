package dev.tilechol.inputs.matrix;

import dev.tilechol.tlr.compress.BlockSource;

/**
 * The covariances of sites with the points of a {@link PointMatrix}, as extra tile rows. Each is
 * divided by the point's scale and by the sites' {@link #scale}.
 */
public final class SiteRows {
  private final Correlation correlation;
  private final TiledPoints sites;
  private final TiledPoints points;
  private final double scale;

  SiteRows(Correlation correlation, TiledPoints sites, TiledPoints points, double scale) {
    this.correlation = correlation;
    this.sites = sites;
    this.points = points;
    this.scale = scale;
  }

  public Tiling tiling() {
    return sites.tiling();
  }

  /** The site, from 0, that stands at a position. */
  public int inputRow(int position) {
    return sites.inputRow(position);
  }

  /** The field's greatest standard deviation. */
  public double scale() {
    return scale;
  }

  /** Site tile s against the matrix's tile k. */
  public BlockSource block(int s, int k) {
    return new PointBlock(correlation, sites, sites.tile(s), points, points.tile(k));
  }
}
