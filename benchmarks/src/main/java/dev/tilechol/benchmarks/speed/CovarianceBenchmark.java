package dev.tilechol.benchmarks.speed;

import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.covariance.CovarianceMatrix;
import dev.tilechol.inputs.matrix.PointMatrix;
import dev.tilechol.tlr.dense.Matrix;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Evaluates one tile row, near tiles and far ones, of a Matérn covariance on scattered points. */
@State(Scope.Thread)
public class CovarianceBenchmark {
  private static final int TILE = 512;
  private static final int TILES = 16;
  static final int ENTRIES = TILES * TILE * TILE;

  @Param({"0.5", "0.8"})
  public double smoothness;

  private final Matrix tile = Matrix.zeros(TILE, TILE);
  private PointMatrix matrix;

  @Setup
  public void order() {
    var random = new Random(1);
    var points =
        Points.euclidean(
            random.doubles(TILE * TILES).toArray(), random.doubles(TILE * TILES).toArray());
    matrix =
        new PointMatrix(
            ((CovarianceMatrix) Matern.of(1, 0.1, smoothness).over(points)).geometry(), TILE);
  }

  @Benchmark
  public void tileRow() {
    for (int k = 0; k < TILES; k++) {
      matrix.block(TILES / 2, k).fill(0, 0, tile);
    }
  }
}
