package dev.tilechol.tlr;

import dev.tilechol.tlr.dense.Matrix;
import dev.tilechol.tlr.dense.Triangle;
import dev.tilechol.tlr.tile.Tile;
import java.util.Arrays;
import java.util.Random;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.simple.SimpleMatrix;

/** Conversions to EJML, whose results the kernels are held against. */
public final class Oracle {
  public static final double UNIT_ROUNDOFF = 0x1p-53;

  private Oracle() {}

  /** Entries in [-1, 1], as a view within a larger matrix of NaN that no kernel may read. */
  public static Matrix random(int rows, int columns, Random random) {
    Matrix frame = Matrix.zeros(rows + 3, columns + 2);
    Arrays.fill(frame.data(), Double.NaN);
    Matrix view = frame.block(1, 1, rows, columns);
    for (int j = 0; j < columns; j++) {
      for (int i = 0; i < rows; i++) {
        view.set(i, j, random.nextDouble(-1, 1));
      }
    }
    return view;
  }

  public static SimpleMatrix ejml(Matrix a) {
    var result = new SimpleMatrix(a.rows(), a.columns());
    for (int j = 0; j < a.columns(); j++) {
      for (int i = 0; i < a.rows(); i++) {
        result.set(i, j, a.get(i, j));
      }
    }
    return result;
  }

  public static SimpleMatrix ejml(Triangle a) {
    var result = new SimpleMatrix(a.size(), a.size());
    for (int j = 0; j < a.size(); j++) {
      for (int i = j; i < a.size(); i++) {
        result.set(i, j, a.get(i, j));
      }
    }
    return result;
  }

  public static SimpleMatrix ejml(Tile tile) {
    return switch (tile) {
      case Tile.Zero(int rows, int columns) -> new SimpleMatrix(rows, columns);
      case Tile.Dense(Matrix values) -> ejml(values);
      case Tile.LowRank low -> ejml(low.u()).mult(ejml(low.v()).transpose());
    };
  }

  public static Matrix matrix(SimpleMatrix a) {
    Matrix result = Matrix.zeros(a.getNumRows(), a.getNumCols());
    for (int j = 0; j < result.columns(); j++) {
      for (int i = 0; i < result.rows(); i++) {
        result.set(i, j, a.get(i, j));
      }
    }
    return result;
  }

  public static Triangle triangle(SimpleMatrix a) {
    Matrix full = matrix(a);
    Triangle result = Triangle.zeros(full.rows());
    for (int p = 0; p < result.blockCount(); p++) {
      Matrix block = result.block(p);
      block.assign(
          full.block(p * Triangle.WIDTH, p * Triangle.WIDTH, block.rows(), block.columns()));
    }
    return result;
  }

  /** The Frobenius norm of the difference; NaN if any entry is. */
  public static double distance(SimpleMatrix a, SimpleMatrix b) {
    return Math.sqrt(a.minus(b).elementPower(2).elementSum());
  }

  /** A low-rank tile whose singular values fall from {@code largest} by {@code ratio} each. */
  public static Tile.LowRank decaying(
      int rows, int columns, int tileRank, double largest, double ratio, Random random) {
    Matrix v = orthonormal(columns, tileRank, random);
    for (int j = 0; j < tileRank; j++) {
      v.column(j).scale(largest * Math.pow(ratio, j));
    }
    return new Tile.LowRank(orthonormal(rows, tileRank, random), v);
  }

  private static Matrix orthonormal(int rows, int columns, Random random) {
    var qr = DecompositionFactory_DDRM.qr();
    qr.decompose(ejml(random(rows, columns, random)).getDDRM());
    return matrix(SimpleMatrix.wrap(qr.getQ(null, true)));
  }
}
