package dev.tilechol.solver.flat.driver;

import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.inputs.matrix.PointMatrix;
import dev.tilechol.solver.flat.Screening;
import dev.tilechol.solver.flat.TileSizes;
import dev.tilechol.solver.profile.Profile;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * Chooses the tile size and the order of a covariance's points. The order follows from the size,
 * whether that was given or not.
 */
record TilingChoice(PointCovariance covariance, double tolerance, int ranks, Profile profile) {
  PointMatrix of(OptionalInt tileSize) {
    if (tileSize.isPresent()) {
      return withSize(tileSize.getAsInt());
    }
    int n = covariance.size();
    OptionalDouble multiple = TileSizes.multiple(covariance, tolerance);
    if (multiple.isEmpty()) {
      return withSize(tuned(TileSizes.of(n, ranks)));
    }
    return screened(multiple.getAsDouble())
        .orElseGet(() -> withSize(tuned(TileSizes.of(n, multiple.getAsDouble(), ranks))));
  }

  private Optional<PointMatrix> screened(double plainMultiple) {
    OptionalInt size = Screening.tileSize(covariance.size(), plainMultiple);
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
