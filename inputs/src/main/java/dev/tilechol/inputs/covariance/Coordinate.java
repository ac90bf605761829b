package dev.tilechol.inputs.covariance;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.CovarianceFactor;
import dev.tilechol.inputs.api.FactorKind;
import dev.tilechol.inputs.api.Points;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A number that a factor takes from each point. Factors that need equal ones share an axis.
 *
 * <p>An origin is subtracted first. That is exact for values which are large and close together,
 * such as map metres or epoch seconds, so scaling and turning then lose none of their differences.
 */
sealed interface Coordinate {
  double[] at(MeasuredPoints points);

  /** The coordinate × unit / range. Saved files depend on the bits. */
  default double[] at(MeasuredPoints points, double unit, double range) {
    return Arrays.stream(at(points)).map(x -> x * unit / range).toArray();
  }

  /**
   * A column of numbers. An axis or the time goes by its place, so that sites need no names.
   *
   * @param index in {@link Points#columnNames}, or -1 for a further column, which goes by its name
   */
  record Source(int index, String name) {
    double[] at(Points points) {
      int found = index >= 0 ? index : points.columnNames().lastIndexOf(name);
      if (found < 0) {
        throw BadInputException.of(
            "the covariance needs the column \"" + name + "\" at every site");
      }
      return points.column(found);
    }
  }

  /** A column as it is. */
  record Plain(Source source, double origin) implements Coordinate {
    static Plain of(Source source, MeasuredPoints reference) {
      return new Plain(source, reference.median(new Plain(source, 0)));
    }

    @Override
    public double[] at(MeasuredPoints points) {
      return Arrays.stream(source.at(points.points())).map(x -> x - origin).toArray();
    }
  }

  /** One of the three Cartesian axes, in km. */
  record OnGlobe(Source lon, Source lat, int axis, double origin) implements Coordinate {
    static OnGlobe of(Source lon, Source lat, int axis, MeasuredPoints reference) {
      return new OnGlobe(lon, lat, axis, reference.median(new OnGlobe(lon, lat, axis, 0)));
    }

    static double[] cartesian(double[] lon, double[] lat, int axis) {
      double[] values = new double[lon.length];
      for (int i = 0; i < values.length; i++) {
        values[i] =
            axis == 2
                ? Embedding.EARTH_RADIUS_KM * sinDegrees(lat[i])
                : Embedding.EARTH_RADIUS_KM
                    * cosDegrees(lat[i])
                    * (axis == 0 ? cosDegrees(lon[i]) : sinDegrees(lon[i]));
      }
      return values;
    }

    @Override
    public double[] at(MeasuredPoints points) {
      double[] values = points.values(new OnGlobe(lon, lat, axis, 0), this::fromCentre);
      return Arrays.stream(values).map(x -> x - origin).toArray();
    }

    private double[] fromCentre(Points points) {
      // This refuses impossible latitudes.
      Points places = Points.lonLat(lon.at(points), lat.at(points));
      return cartesian(places.coordinates(0), places.coordinates(1), axis);
    }
  }

  /** Along or across the direction of an anisotropy. */
  record Turned(Plain x, Plain y, double ratio, double angle, boolean along) implements Coordinate {
    @Override
    public double[] at(MeasuredPoints points) {
      return at(points, 1, 1);
    }

    @Override
    public double[] at(MeasuredPoints points, double unit, double range) {
      double cos = cosDegrees(angle);
      double sin = sinDegrees(angle);
      double[] first = x.at(points);
      double[] second = y.at(points);
      for (int i = 0; i < first.length; i++) {
        double a = first[i] * unit / range;
        double b = second[i] * unit / range;
        first[i] = along ? (cos * a + sin * b) / ratio : cos * b - sin * a;
      }
      return first;
    }
  }

  /**
   * The cosine or sine of a phase. Two points of the circle lie 2 sin(π d / period) apart, so the
   * periodic correlation is a Gaussian one there.
   */
  record OnCircle(Plain time, double period, boolean sine) implements Coordinate {
    @Override
    public double[] at(MeasuredPoints points) {
      return Arrays.stream(time.at(points))
          .map(t -> Math.IEEEremainder(t, period) / period * 360)
          .map(degrees -> sine ? sinDegrees(degrees) : cosDegrees(degrees))
          .toArray();
    }
  }

  /**
   * The index of a label among the known ones.
   *
   * @param open whether other labels are allowed; they get the next indices
   */
  record Label(String column, List<String> known, boolean open) implements Coordinate {
    static Label of(CovarianceFactor factor, MeasuredPoints reference) {
      String column = factor.columns().getFirst().names().getFirst();
      boolean open = factor.kind() == FactorKind.GROUP;
      return new Label(column, open ? reference.sortedLabels(column) : factor.labels(), open);
    }

    @Override
    public double[] at(MeasuredPoints points) {
      return points.values(this, this::codes).clone();
    }

    private double[] codes(Points points) {
      Map<String, Integer> indices = new HashMap<>();
      known.forEach(label -> indices.put(label, indices.size()));
      return points.labels(column).stream()
          .mapToDouble(label -> indices.computeIfAbsent(label, _ -> unknown(label, indices.size())))
          .toArray();
    }

    private int unknown(String label, int next) {
      if (!open) {
        throw BadInputException.of(
            ("column \"" + column + "\" holds the label \"" + label)
                + ("\", but the covariance has values only for " + String.join(", ", known)));
      }
      return next;
    }
  }

  // Both reduce the angle exactly, so that 180 and -180, or any longitudes at a pole, are one
  // place.

  private static double sinDegrees(double degrees) {
    double turn = Math.IEEEremainder(degrees, 360);
    double folded = Math.abs(turn) > 90 ? Math.copySign(180, turn) - turn : turn;
    return StrictMath.sin(Math.toRadians(folded));
  }

  private static double cosDegrees(double degrees) {
    return sinDegrees(90 - Math.abs(Math.IEEEremainder(degrees, 360)));
  }
}
