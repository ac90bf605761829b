package dev.tilechol.solver.statistics.fit;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;

/**
 * The coordinates of steps from one point. A variance v moves in log(v + c), where c is its
 * standard error with all else known. So it moves by factors while the data tell it from zero, and
 * can reach zero, and leave it, once they do not.
 */
final class StepCoordinates {
  private final ParameterSpace space;
  private final double[] origin;

  /** For each variance its c, and 0 for other coordinates. */
  private final double[] knees;

  private StepCoordinates(ParameterSpace space, double[] origin, double[] knees) {
    this.space = space;
    this.origin = origin;
    this.knees = knees;
  }

  /** Those at a point, given the information in the space's own coordinates. */
  static StepCoordinates at(ParameterSpace space, double[] origin, DMatrixRMaj information) {
    double[] degrees = space.degrees();
    double[] knees = new double[origin.length];
    Arrays.setAll(
        knees, i -> degrees[i] == 0 ? 0 : 1 / Math.sqrt(Math.max(1, information.get(i, i))));
    return new StepCoordinates(space, origin, knees);
  }

  /** The same, for steps from another point. */
  StepCoordinates from(double[] x) {
    return new StepCoordinates(space, x, knees);
  }

  /** The least step along each coordinate. */
  double[] lower() {
    return stepTo(IntStream.range(0, origin.length).mapToDouble(space::lower).toArray());
  }

  double[] upper() {
    return stepTo(IntStream.range(0, origin.length).mapToDouble(space::upper).toArray());
  }

  double[] stepTo(double[] x) {
    double[] step = new double[x.length];
    Arrays.setAll(
        step,
        i ->
            knees[i] == 0
                ? x[i] - origin[i]
                : StrictMath.log((x[i] + knees[i]) / (origin[i] + knees[i])));
    return step;
  }

  /** Where a step ends. A coordinate that reaches its bound stays exactly there. */
  double[] move(double[] step) {
    double[] lower = lower();
    double[] upper = upper();
    double[] x = new double[step.length];
    for (int i = 0; i < x.length; i++) {
      double change = knees[i] == 0 ? step[i] : rate(i) * StrictMath.expm1(step[i]);
      x[i] =
          step[i] <= lower[i]
              ? space.lower(i)
              : step[i] >= upper[i]
                  ? space.upper(i)
                  : Math.clamp(origin[i] + change, space.lower(i), space.upper(i));
    }
    return x;
  }

  /** Where the reverse of the step to a point ends, unless that is beyond a bound. */
  Optional<double[]> opposite(double[] x) {
    double[] step = Arrays.stream(stepTo(x)).map(s -> -s).toArray();
    double[] lower = lower();
    double[] upper = upper();
    return IntStream.range(0, x.length).allMatch(i -> lower[i] <= step[i] && step[i] <= upper[i])
        ? Optional.of(move(step))
        : Optional.empty();
  }

  /** The change in a coordinate of the space, for each unit of a small step. */
  double rate(int i) {
    return knees[i] == 0 ? 1 : origin[i] + knees[i];
  }

  /** The direction in which the whole covariance grows, for each unit of its logarithm. */
  double[] growth() {
    double[] degrees = space.degrees();
    return IntStream.range(0, origin.length)
        .mapToDouble(i -> degrees[i] * origin[i] / rate(i))
        .toArray();
  }

  /** Information in the space's coordinates, as information about steps. */
  DMatrixRMaj toSteps(DMatrixRMaj information) {
    return scaled(information, 1);
  }

  DMatrixRMaj fromSteps(DMatrixRMaj information) {
    return scaled(information, -1);
  }

  private DMatrixRMaj scaled(DMatrixRMaj information, int power) {
    var scaled = new DMatrixRMaj(origin.length, origin.length);
    for (int i = 0; i < origin.length; i++) {
      for (int j = 0; j < origin.length; j++) {
        scaled.set(i, j, information.get(i, j) * StrictMath.pow(rate(i) * rate(j), power));
      }
    }
    return scaled;
  }
}
