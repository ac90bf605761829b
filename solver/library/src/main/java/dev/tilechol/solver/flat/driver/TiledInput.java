package dev.tilechol.solver.flat.driver;

import dev.tilechol.inputs.matrix.EntryMatrix;
import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.inputs.matrix.PointMatrix;
import dev.tilechol.inputs.matrix.TiledMatrix;
import dev.tilechol.solver.factorization.Fingerprint;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.factorization.RowOrder;
import dev.tilechol.solver.factorization.SolverContext;
import dev.tilechol.solver.flat.TileSizes;
import dev.tilechol.solver.profile.Profile;
import dev.tilechol.solver.ranks.Ranks;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** A user's matrix, put in order and cut into tiles. */
record TiledInput(InputMatrix matrix, TiledMatrix tiled) {
  /** With the given tile size or a chosen one, and the same on every process; collective. */
  static TiledInput agreed(
      SolverContext context, InputMatrix matrix, OptionalInt tileSize, double tolerance) {
    Ranks ranks = context.ranks();
    Profile profile = context.settings().profile();
    TiledInput own = ranks.alone(() -> of(matrix, tileSize, tolerance, ranks.count(), profile));
    // Both choices rest on measured ranks, and unlike processors may measure a column more or less.
    int size = (int) ranks.exchange(own.tiled.tiling().tileSize())[0];
    boolean coarseFirst = ranks.exchange(own.tiled.isCoarseFirst() ? 1 : 0)[0] == 1;
    return ranks.alone(() -> own.arranged(size, coarseFirst));
  }

  static TiledInput of(
      InputMatrix matrix, OptionalInt tileSize, double tolerance, int ranks, Profile profile) {
    Optional<PointCovariance> points = matrix.geometry();
    return new TiledInput(
        matrix,
        points.isPresent()
            ? new TilingChoice(points.get(), tolerance, ranks, profile).of(tileSize)
            : new EntryMatrix(
                matrix.entries(), tileSize.orElse(TileSizes.of(matrix.size(), ranks))));
  }

  /** In the tiles and the order of a saved factor. A matrix without points has only one order. */
  static TiledInput inOrder(InputMatrix matrix, int tileSize, RowOrder order) {
    Optional<PointCovariance> points = matrix.geometry();
    return new TiledInput(
        matrix,
        points.isPresent()
            ? PointMatrix.inOrder(points.get(), tileSize, order::inputRow)
            : new EntryMatrix(matrix.entries(), tileSize));
  }

  /** As another process or version has arranged it. Without points, nothing changes. */
  TiledInput arranged(int tileSize, boolean coarseFirst) {
    Optional<PointCovariance> points = matrix.geometry();
    if (points.isEmpty()
        || (tileSize == tiled.tiling().tileSize() && coarseFirst == tiled.isCoarseFirst())) {
      return this;
    }
    return new TiledInput(
        matrix,
        coarseFirst && tileSize < matrix.size()
            ? PointMatrix.coarseFirst(points.get(), tileSize)
            : new PointMatrix(points.get(), tileSize));
  }

  long fingerprint() {
    return matrix.fingerprint(tiled.tiling().tileSize());
  }

  /** Identifies the matrix together with its order, which another version may choose otherwise. */
  long orderedFingerprint() {
    var print = new Fingerprint().add(fingerprint());
    IntStream.range(0, matrix.size()).forEach(p -> print.add(tiled.inputRow(p)));
    return print.value();
  }
}
