package dev.tilechol.inputs.matrix;

import dev.tilechol.tlr.radial.WeightedPoints;
import java.util.function.IntToDoubleFunction;

/** Ordered points, cut into tiles, each with a weight of at most 1. */
final class TiledPoints {
  private final Tiling tiling;
  private final int[] order;
  private final WeightedPoints points;
  private final Cluster[] tiles;

  TiledPoints(double[][] axes, IntToDoubleFunction weightOfRow, int tileSize, int[] order) {
    tiling = new Tiling(axes[0].length, tileSize);
    this.order = order;
    double[][] ordered = new double[axes.length][order.length];
    double[] weights = new double[order.length];
    for (int position = 0; position < order.length; position++) {
      for (int axis = 0; axis < axes.length; axis++) {
        ordered[axis][position] = axes[axis][order[position]];
      }
      weights[position] = weightOfRow.applyAsDouble(order[position]);
    }
    points = new WeightedPoints(ordered, weights);
    tiles = new Cluster[tiling.count()];
    for (int k = 0; k < tiles.length; k++) {
      tiles[k] = new Cluster(ordered, tiling.start(k), tiling.size(k));
    }
  }

  Tiling tiling() {
    return tiling;
  }

  int inputRow(int position) {
    return order[position];
  }

  WeightedPoints points() {
    return points;
  }

  Cluster tile(int k) {
    return tiles[k];
  }
}
