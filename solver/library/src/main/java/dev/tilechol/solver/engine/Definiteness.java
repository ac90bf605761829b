package dev.tilechol.solver.engine;

import dev.tilechol.inputs.api.SymmetricMatrix;
import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.instrumentation.text.Figures;
import dev.tilechol.solver.api.NotPositiveDefiniteException;
import dev.tilechol.solver.api.NotPositiveDefiniteException.Reason;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** Says why a matrix is not positive definite, in the user's rows. */
final class Definiteness {
  private static final double NO_SUGGESTION = Double.NaN;

  private final Problem problem;
  private final double tolerance;

  Definiteness(Problem problem, double tolerance) {
    this.problem = problem;
    this.tolerance = tolerance;
  }

  /** Finds the faults that need no factorization. */
  void checkBeforeWork() {
    for (int p = 0; p < problem.order().size(); p++) {
      if (!(problem.order().scale(p) > 0)) {
        int row = problem.order().inputRow(p);
        String what = "its diagonal holds " + problem.source().get(row, row) + " at index " + row;
        throw failure(Reason.DIAGONAL, what + ".", NO_SUGGESTION, row);
      }
    }
    Problem.geometry(problem.source()).ifPresent(this::checkPlaces);
  }

  /** Sorts the rows with no nugget by a digest of their place, and compares those that tie. */
  private void checkPlaces(PointCovariance points) {
    long[] keys =
        IntStream.range(0, points.size())
            .filter(row -> points.variance() + points.diagonal()[row] == points.variance())
            .mapToLong(row -> digest(points.axes(), row) << 32 | row)
            .sorted()
            .toArray();
    int first = -1;
    int second = Integer.MAX_VALUE;
    for (int b = 1; b < keys.length; b++) {
      for (int a = b - 1; a >= 0 && keys[a] >> 32 == keys[b] >> 32 && (int) keys[b] < second; a--) {
        int i = (int) keys[a];
        int j = (int) keys[b];
        if (Arrays.stream(points.axes()).allMatch(axis -> axis[i] == axis[j])) {
          first = i;
          second = j;
        }
      }
    }
    if (first >= 0) {
      throw repeatedPlace(first, second);
    }
  }

  private static long digest(double[][] axes, int row) {
    var print = new Fingerprint();
    for (double[] axis : axes) {
      print.addDouble(axis[row]);
    }
    return print.value() >>> 32;
  }

  /** The cause, if the failing row's correlation with one other row is itself impossible. */
  Optional<NotPositiveDefiniteException> plainCause(int position) {
    SymmetricMatrix matrix = problem.source();
    int row = problem.order().inputRow(position);
    for (int p = 0; p < matrix.size(); p++) {
      int other = problem.order().inputRow(p);
      double correlation =
          matrix.get(row, other) / problem.order().scale(position) / problem.order().scale(p);
      if (other != row && Math.abs(correlation) >= 1 - 4 * ErrorModel.UNIT_ROUNDOFF) {
        return Optional.of(
            problem.isSemidefinite()
                ? repeatedPlace(Math.min(row, other), Math.max(row, other))
                : beyondCompression(position));
      }
    }
    return Optional.empty();
  }

  /** A breakdown that no tolerance would have avoided. */
  NotPositiveDefiniteException beyondCompression(int position) {
    if (problem.isSemidefinite()) {
      return singular(position);
    }
    int row = problem.order().inputRow(position);
    return failure(
        Reason.INDEFINITE, "the pivot at index " + row + " is not positive.", NO_SUGGESTION, row);
  }

  NotPositiveDefiniteException singular(int position) {
    int row = problem.order().inputRow(position);
    String what =
        "to double precision, the row at index "
            + row
            + " is a combination of others. "
            + "A covariance needs a nugget, a shorter range or less smoothness.";
    return failure(Reason.SINGULAR, what, NO_SUGGESTION, row);
  }

  /** A breakdown that a tighter tolerance may avoid. */
  NotPositiveDefiniteException atTolerance(int position, double suggestion) {
    int row = problem.order().inputRow(position);
    String what =
        "compressed to a tolerance of "
            + Figures.brief(tolerance)
            + ", it breaks down at index "
            + row
            + ". Try a tolerance of "
            + Figures.brief(suggestion)
            + ".";
    return failure(Reason.TOLERANCE, what, suggestion, row);
  }

  private NotPositiveDefiniteException repeatedPlace(int first, int second) {
    String what =
        "the points at indices "
            + first
            + " and "
            + second
            + " are the same place. Add a nugget, or merge them.";
    return failure(Reason.REPEATED_PLACE, what, NO_SUGGESTION, first, second);
  }

  private NotPositiveDefiniteException failure(
      Reason reason, String what, double suggestion, int... rows) {
    return new NotPositiveDefiniteException(
        "the matrix is not positive definite: " + what, reason, rows, tolerance, suggestion);
  }
}
