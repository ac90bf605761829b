package dev.tilechol.solver.engine;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.covariance.CovarianceMatrix;
import dev.tilechol.inputs.matrix.Entries;
import dev.tilechol.inputs.matrix.EntryMatrix;
import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.inputs.matrix.PointMatrix;
import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.solver.flat.TileSizes;
import dev.tilechol.solver.profile.Profile;
import dev.tilechol.solver.solve.RowOrder;
import dev.tilechol.tlr.dense.Matrix;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A user's matrix, in the forms that the solver needs. */
final class Problem {
  /** Up to this many rows, comparing processes' matrices takes in every entry. */
  private static final int COMPARED_IN_FULL = 20_000;

  private static final int STRIP = 64;

  private final SymmetricMatrix source;
  private final TiledMatrix tiled;
  private final RowOrder order;

  Problem(
      SymmetricMatrix source, OptionalInt tileSize, double tolerance, int ranks, Profile profile) {
    this(source, tile(source, tileSize, tolerance, ranks, profile));
  }

  private Problem(SymmetricMatrix source, TiledMatrix tiled) {
    this.source = source;
    this.tiled = tiled;
    order = RowOrder.of(tiled);
  }

  private static TiledMatrix tile(
      SymmetricMatrix source, OptionalInt tileSize, double tolerance, int ranks, Profile profile) {
    if (source.size() < 1) {
      throw BadInputException.of("the matrix has no rows");
    }
    Optional<PointCovariance> geometry = geometry(source);
    if (geometry.isPresent()) {
      return new TilingChoice(geometry.get(), tolerance, ranks, profile).of(tileSize);
    }
    Entries entries = source instanceof Entries own ? own : new Checked(source, row -> row);
    return new EntryMatrix(entries, tileSize.orElse(TileSizes.of(source.size(), ranks)));
  }

  /** The problem as another process or version has arranged it. Without points, nothing changes. */
  Problem arranged(int tileSize, boolean coarseFirst) {
    Optional<PointCovariance> points = geometry(source);
    if (points.isEmpty()
        || (tileSize == tiled.tiling().tileSize() && coarseFirst == tiled.isCoarseFirst())) {
      return this;
    }
    return new Problem(
        source,
        coarseFirst && tileSize < source.size()
            ? PointMatrix.coarseFirst(points.get(), tileSize)
            : new PointMatrix(points.get(), tileSize));
  }

  static Optional<PointCovariance> geometry(SymmetricMatrix matrix) {
    return matrix instanceof CovarianceMatrix covariance
        ? Optional.of(covariance.geometry())
        : Optional.empty();
  }

  /** The default tolerance at the first attempt. */
  static double startingTolerance(SymmetricMatrix matrix) {
    return Tolerances.start(
        geometry(matrix)
            .map(points -> Arrays.stream(points.diagonal()).min().orElse(0) / points.variance())
            .orElse(0.0));
  }

  SymmetricMatrix source() {
    return source;
  }

  TiledMatrix tiled() {
    return tiled;
  }

  RowOrder order() {
    return order;
  }

  /** Whether theory says that no eigenvalue is negative. */
  boolean isSemidefinite() {
    return geometry(source).filter(p -> p.correlation().isSemidefinite()).isPresent();
  }

  /**
   * The matrix in the order of a saved factor, which another version or tolerance may have led to.
   */
  TiledMatrix inOrder(RowOrder saved) {
    for (int p = 0; p < order.size(); p++) {
      if (saved.inputRow(p) != order.inputRow(p)) {
        return tiled instanceof PointMatrix points
            ? points.inOrder(saved::inputRow)
            : new EntryMatrix(new Checked(source, saved::inputRow), tiled.tiling().tileSize());
      }
    }
    return tiled;
  }

  /** Identifies the matrix, given its tile size. Without geometry this reads every entry. */
  long fingerprint() {
    return fingerprint(1);
  }

  /** Identifies the matrix together with its order, which another version may choose otherwise. */
  long orderedFingerprint() {
    var print = new Fingerprint().add(fingerprint());
    IntStream.range(0, order.size()).forEach(p -> print.add(order.inputRow(p)));
    return print.value();
  }

  /** As {@link #fingerprint}, but from a sample of the tiles if the matrix is very large. */
  long quickFingerprint() {
    long ratio = Math.ceilDiv(source.size(), COMPARED_IN_FULL);
    return fingerprint(ratio * ratio);
  }

  private long fingerprint(long stride) {
    var print = new Fingerprint().add(source.size());
    Optional<PointCovariance> geometry = geometry(source);
    if (geometry.isPresent()) {
      return addGeometry(geometry.get(), print).value();
    }
    for (int p = 0; p < order.size(); p++) {
      print.addDouble(order.scale(p));
    }
    Matrix buffer = Matrix.zeros(tiled.tiling().tileSize(), STRIP);
    long index = 0;
    for (int m = 0; m < tiled.tiling().count(); m++) {
      for (int k = 0; k <= m; k++) {
        if (index++ % stride == 0 && tiled.block(m, k).normBound() > 0) {
          addTile(m, k, buffer, print);
        }
      }
    }
    return print.value();
  }

  private static Fingerprint addGeometry(PointCovariance points, Fingerprint print) {
    print.addColumns(points.axes()).addColumns(new double[][] {points.diagonal()});
    print.addDouble(points.variance());
    Arrays.stream(points.correlation().signature()).forEach(print::add);
    return print;
  }

  /** Zeros add nothing, so that sparse and dense files of one matrix agree. */
  private void addTile(int m, int k, Matrix buffer, Fingerprint print) {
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
  private record Checked(SymmetricMatrix matrix, IntUnaryOperator inputRow) implements Entries {
    @Override
    public int size() {
      return matrix.size();
    }

    @Override
    public double get(int row, int column) {
      int i = inputRow.applyAsInt(row);
      int j = inputRow.applyAsInt(column);
      double entry = matrix.get(i, j);
      if (!Double.isFinite(entry)) {
        throw BadInputException.of("entry (" + i + ", " + j + ") of the matrix is " + entry);
      }
      return entry;
    }
  }
}
