package dev.tilechol.solver.engine;

import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.inputs.matrix.PointMatrix;
import dev.tilechol.solver.cholesky.Screening;
import dev.tilechol.solver.cholesky.TileSizes;
import dev.tilechol.solver.tuning.Profile;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Chooses the tile size and the order of a covariance's points. The order follows from the size,
 * whether that was given or not.
 */
record Arrangement(PointCovariance covariance, double tolerance, int ranks, Profile profile) {
  PointMatrix of(OptionalInt tileSize) {
    return tileSize.isPresent()
        ? withSize(tileSize.getAsInt())
        : screened().orElseGet(() -> withSize(tuned(TileSizes.of(covariance, tolerance, ranks))));
  }

  private Optional<PointMatrix> screened() {
    OptionalInt size = Screening.tileSize(covariance.size());
    return size.isEmpty()
        ? Optional.empty()
        : Screening.apply(covariance, size.getAsInt(), tolerance);
  }

  private PointMatrix withSize(int tileSize) {
    return Screening.apply(covariance, tileSize, tolerance)
        .orElseGet(() -> new PointMatrix(covariance, tileSize));
  }

  /** A profile has measured compressed covariances in k-d order alone. */
  private int tuned(int usual) {
    return tolerance == 0 ? usual : profile.tileSize(usual, covariance.size(), ranks);
  }
}
