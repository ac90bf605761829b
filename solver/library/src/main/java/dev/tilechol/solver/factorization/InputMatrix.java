package dev.tilechol.solver.factorization;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.covariance.CovarianceMatrix;
import dev.tilechol.inputs.matrix.Entries;
import dev.tilechol.inputs.matrix.EntryMatrix;
import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.tlr.dense.Matrix;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** A user's matrix, with its points and covariance if it has any. */
public final class InputMatrix {
  /** Up to this many rows, comparing processes' matrices takes in every entry. */
  private static final int COMPARED_IN_FULL = 20_000;

  private static final int COMPARED_TILE_SIZE = 512;
  private static final int STRIP = 64;

  private final Entries entries;
  private final Optional<PointCovariance> geometry;

  public InputMatrix(SymmetricMatrix source) {
    if (source.size() < 1) {
      throw BadInputException.of("the matrix has no rows");
    }
    entries = source instanceof Entries own ? own : new FiniteEntries(source);
    geometry =
        source instanceof CovarianceMatrix covariance
            ? Optional.of(covariance.geometry())
            : Optional.empty();
  }

  public int size() {
    return entries.size();
  }

  public Entries entries() {
    return entries;
  }

  public Optional<PointCovariance> geometry() {
    return geometry;
  }

  /** Whether theory says that no eigenvalue is negative. */
  public boolean isSemidefinite() {
    return geometry.filter(points -> points.correlation().isSemidefinite()).isPresent();
  }

  /** The least that a covariance adds to its diagonal, as a share of its variance; else 0. */
  public double relativeNugget() {
    return geometry
        .map(
            points ->
                IntStream.range(0, points.size())
                    .mapToDouble(points::relativeDiagonal)
                    .min()
                    .orElseThrow())
        .orElse(0.0);
  }

  /** Identifies the matrix in saved files. Without geometry it reads every entry, tile by tile. */
  public long fingerprint(int tileSize) {
    return fingerprint(tileSize, 1);
  }

  /** Identifies the matrix among processes, from a sample of the entries if they are very many. */
  public long quickFingerprint() {
    long ratio = Math.ceilDiv(size(), COMPARED_IN_FULL);
    return fingerprint(COMPARED_TILE_SIZE, ratio * ratio);
  }

  private long fingerprint(int tileSize, long stride) {
    var print = new Fingerprint().add(size());
    geometry.ifPresentOrElse(
        points -> addGeometry(points, print),
        () -> addTiles(new EntryMatrix(entries, tileSize), stride, print));
    return print.value();
  }

  private static void addGeometry(PointCovariance points, Fingerprint print) {
    print.addColumns(points.axes()).addColumns(new double[][] {points.diagonal()});
    print.addDouble(points.variance());
    Arrays.stream(points.correlation().signature()).forEach(print::add);
  }

  private static void addTiles(TiledMatrix tiled, long stride, Fingerprint print) {
    for (int p = 0; p < tiled.tiling().n(); p++) {
      print.addDouble(tiled.scale(p));
    }
    Matrix buffer = Matrix.zeros(tiled.tiling().tileSize(), STRIP);
    long index = 0;
    for (int m = 0; m < tiled.tiling().count(); m++) {
      for (int k = 0; k <= m; k++) {
        if (index++ % stride == 0 && tiled.block(m, k).normBound() > 0) {
          addTile(tiled, m, k, buffer, print);
        }
      }
    }
  }

  /** Zeros add nothing, so that sparse and dense files of one matrix agree. */
  private static void addTile(TiledMatrix tiled, int m, int k, Matrix buffer, Fingerprint print) {
    var block = tiled.block(m, k);
    for (int first = 0; first < block.columns(); first += STRIP) {
      Matrix strip = buffer.block(0, 0, block.rows(), Math.min(STRIP, block.columns() - first));
      block.fill(0, first, strip);
      for (int j = 0; j < strip.columns(); j++) {
        long place = (long) (tiled.tiling().start(k) + first + j) << 32 | tiled.tiling().start(m);
        for (int i = 0; i < strip.rows(); i++) {
          if (strip.get(i, j) != 0) {
            print.add(place + i).addDouble(strip.get(i, j));
          }
        }
      }
    }
  }

  /** The entries of the user's own code, which nothing has vouched for. */
  private record FiniteEntries(SymmetricMatrix matrix) implements Entries {
    @Override
    public int size() {
      return matrix.size();
    }

    @Override
    public double get(int i, int j) {
      double entry = matrix.get(i, j);
      if (!Double.isFinite(entry)) {
        throw BadInputException.of("entry (" + i + ", " + j + ") of the matrix is " + entry);
      }
      return entry;
    }
  }
}
