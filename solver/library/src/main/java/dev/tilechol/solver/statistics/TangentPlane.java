package dev.tilechol.solver.statistics;

import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.covariance.Embedding;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The plane that touches the globe at the centre of a region. Within a region the third Cartesian
 * direction measures only the globe's curvature, and a slope along it swings wildly outside.
 */
final class TangentPlane {
  /** How far out the points' centroid lies, in radii, when they fill a cap of 60° about it. */
  private static final double LEAST_CENTROID = 0.75;

  private final double[] east;
  private final double[] north;

  private TangentPlane(double lon, double lat) {
    east = new double[] {-StrictMath.sin(lon), StrictMath.cos(lon), 0};
    north =
        new double[] {
          -StrictMath.sin(lat) * east[1], StrictMath.sin(lat) * east[0], StrictMath.cos(lat)
        };
  }

  /** The plane of a region; null for points that are not on the globe, or wrap much of it. */
  static @Nullable TangentPlane of(Points points) {
    if (!points.isLonLat()) {
      return null;
    }
    double[] centroid =
        Arrays.stream(Embedding.cartesian(points)).mapToDouble(Vectors::mean).toArray();
    double fromAxis = StrictMath.hypot(centroid[0], centroid[1]);
    if (StrictMath.hypot(fromAxis, centroid[2]) < LEAST_CENTROID * Embedding.EARTH_RADIUS_KM) {
      return null;
    }
    return new TangentPlane(
        StrictMath.atan2(centroid[1], centroid[0]), StrictMath.atan2(centroid[2], fromAxis));
  }

  /** The kilometres east and north of the centre, in the plane. */
  double[][] project(Points points) {
    double[][] cartesian = Embedding.cartesian(points);
    double[][] projected = new double[2][points.size()];
    for (int axis = 0; axis < cartesian.length; axis++) {
      Vectors.addScaled(east[axis], cartesian[axis], projected[0]);
      Vectors.addScaled(north[axis], cartesian[axis], projected[1]);
    }
    return projected;
  }
}
