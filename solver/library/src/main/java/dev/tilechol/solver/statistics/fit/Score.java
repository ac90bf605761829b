package dev.tilechol.solver.statistics.fit;

import dev.tilechol.inputs.api.CovarianceParameter;
import dev.tilechol.inputs.api.ParameterKind;
import dev.tilechol.solver.statistics.Vectors;
import dev.tilechol.solver.statistics.fit.ProfileLikelihood.Evaluation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;

/**
 * The likelihood's gradient and average information at a point, from one more point for each
 * parameter. Ridges are a hundred times longer than they are wide, so the differences are taken
 * along directions that are conjugate under the last known information, each over the same share of
 * a standard error.
 *
 * <p>The information can misjudge the curvature where data are few or do not suit the model, and it
 * is only half of it for a period. A two-sided score measures the curvature along each direction.
 *
 * @param gradient with respect to {@code steps}, as the two matrices are
 * @param information what standard errors come from
 * @param curvature what steps are taken by
 * @param sound whether the differences turned out about as long as they should be
 */
@SuppressWarnings("ArrayRecordComponent") // A carrier that is neither compared nor changed.
record Score(
    Evaluation at,
    StepCoordinates steps,
    double[] gradient,
    DMatrixRMaj information,
    DMatrixRMaj curvature,
    boolean sound) {
  private static final double LONGEST_DIFFERENCE = 0.25;

  /** How far the square of a sound difference may be off. */
  private static final double SLACK = 25;

  /**
   * Empty if the likelihood is not finite all around the point.
   *
   * @param expected a guess at the information, in the space's coordinates
   */
  static Optional<Score> measure(
      ProfileLikelihood f, Evaluation at, DMatrixRMaj expected, boolean twoSided) {
    var steps = StepCoordinates.at(f.space(), at.position(), expected);
    Optional<Score> score = Optional.empty();
    for (double shrinkage = 1; score.isEmpty() && shrinkage > 1e-3; shrinkage /= 8) {
      double length = shrinkage * f.differenceLength();
      score = measure(f, at, steps, steps.toSteps(expected), length, twoSided);
    }
    return score;
  }

  private static Optional<Score> measure(
      ProfileLikelihood f,
      Evaluation at,
      StepCoordinates steps,
      DMatrixRMaj expected,
      double length,
      boolean twoSided) {
    double ridge = Math.pow(length / Math.min(LONGEST_DIFFERENCE, 2 * length), 2);
    List<double[]> points =
        directions(f.space(), steps, expected, length, ridge).stream().map(steps::move).toList();
    double[] products = f.information(at, points);
    int count = points.size();
    if (products.length != count * count) {
      return Optional.empty();
    }
    // In the basis of the differences, and then of the growth if that is profiled out.
    int size = at.position().length;
    var basis = new DMatrixRMaj(size, size);
    var information = new DMatrixRMaj(size, size);
    for (int i = 0; i < count; i++) {
      System.arraycopy(products, i * count, information.data, i * size, count);
    }
    if (count < size) {
      System.arraycopy(steps.growth(), 0, basis.data, count * size, size);
      information.set(count, count, f.degreesOfFreedom() / 2.0);
    }
    boolean periodic = !f.space().parameters().free(ParameterKind.PERIOD).isEmpty();
    DMatrixRMaj curvature = information.copy();
    double[] slopes = new double[size];
    boolean sound = true;
    for (int i = 0; i < count; i++) {
      Evaluation end = f.at(points.get(i));
      double[] step = steps.stepTo(end.position());
      System.arraycopy(step, 0, basis.data, i * size, size);
      double rise = end.value() - at.value();
      double bend = information.get(i, i);
      double square = (bend + ridge * Vectors.dot(step, step)) / length / length;
      sound &= square < SLACK && square > 1 / SLACK;
      Optional<Evaluation> opposite =
          twoSided || periodic ? steps.opposite(points.get(i)).map(f::at) : Optional.empty();
      if (opposite.filter(Evaluation::isFinite).isPresent()) {
        bend = at.value() - opposite.get().value() - rise;
        setDiagonal(curvature, i, bend);
      }
      slopes[i] = rise + bend / 2;
    }
    if (size > 0 && (!CommonOps_DDRM.invert(basis) || MatrixFeatures_DDRM.hasUncountable(basis))) {
      return Optional.empty();
    }
    return Optional.of(
        new Score(
            at,
            steps,
            SmallMatrices.times(basis, slopes),
            SmallMatrices.transformed(basis, periodic ? curvature : information),
            SmallMatrices.transformed(basis, curvature),
            sound));
  }

  /** Keeps the matrix positive, and lowers an entry by no more than three quarters. */
  private static void setDiagonal(DMatrixRMaj matrix, int i, double value) {
    if (value >= matrix.get(i, i)) {
      matrix.set(i, i, value);
    } else if (matrix.get(i, i) > 0) {
      double factor = Math.sqrt(Math.max(0.25, value / matrix.get(i, i)));
      CommonOps_DDRM.scaleRow(factor, matrix, i);
      CommonOps_DDRM.scaleCol(factor, matrix, i);
    }
  }

  /**
   * The k-th direction moves the first k coordinates, so they stay independent when bounds cut them
   * short. Periods come late, so that few directions move them. Coordinates at a bound come last,
   * and move inwards. Where the scale is profiled out, the best known variance stays as it is.
   */
  private static List<double[]> directions(
      ParameterSpace space,
      StepCoordinates steps,
      DMatrixRMaj expected,
      double length,
      double ridge) {
    double[] lower = steps.lower();
    double[] upper = steps.upper();
    var moved = new ArrayList<>(IntStream.range(0, lower.length).boxed().toList());
    DMatrixRMaj metric = expected.copy();
    if (space.isProfiled()) {
      double[] growth = steps.growth();
      double[] shared = SmallMatrices.times(expected, growth);
      SmallMatrices.addOuter(-1 / Vectors.dot(growth, shared), shared, metric);
      moved.sort(Comparator.comparingDouble(i -> growth[i] * growth[i] * expected.get(i, i)));
      moved.removeLast();
    }
    List<CovarianceParameter> free = space.parameters().free();
    moved.sort(
        Comparator.<Integer, Boolean>comparing(i -> Math.min(-lower[i], upper[i]) == 0)
            .thenComparing(i -> free.get(i).kind() == ParameterKind.PERIOD)
            .thenComparingDouble(i -> -Math.min(1, Math.min(-lower[i], upper[i]))));
    int[] order = moved.stream().mapToInt(i -> i).toArray();
    if (order.length == 0) {
      return List.of();
    }
    DMatrixRMaj root = SmallMatrices.inverseRoot(SmallMatrices.part(metric, order), ridge);
    List<double[]> directions = new ArrayList<>();
    for (int k = 0; k < order.length; k++) {
      double[] direction = new double[lower.length];
      double sign = upper[order[k]] < Math.min(-lower[order[k]], length * root.get(k, k)) ? -1 : 1;
      for (int j = 0; j <= k; j++) {
        direction[order[j]] = sign * length * root.get(k, j);
      }
      directions.add(direction);
    }
    return directions;
  }

  /** The information in the space's coordinates. */
  DMatrixRMaj informationInSpace() {
    return steps.fromSteps(information);
  }

  /** The gradient with respect to other steps. */
  double[] gradient(StepCoordinates other) {
    double[] converted = new double[gradient.length];
    StepCoordinates here = other.from(at.position());
    Arrays.setAll(converted, i -> gradient[i] / steps.rate(i) * here.rate(i));
    return converted;
  }
}
