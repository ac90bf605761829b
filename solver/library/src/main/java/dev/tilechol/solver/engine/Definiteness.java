package dev.tilechol.solver.engine;

import dev.tilechol.inputs.matrix.Entries;
import dev.tilechol.inputs.matrix.PointCovariance;
import dev.tilechol.instrumentation.text.Figures;
import dev.tilechol.solver.api.NotPositiveDefiniteException;
import dev.tilechol.solver.api.NotPositiveDefiniteException.Reason;
import dev.tilechol.solver.factorization.Factorization;
import dev.tilechol.solver.factorization.Fingerprint;
import dev.tilechol.solver.factorization.InputMatrix;
import dev.tilechol.solver.factorization.LikelihoodError;
import dev.tilechol.solver.factorization.Probes;
import dev.tilechol.tlr.dense.Matrix;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Finds out whether a matrix is not positive definite, and says why in the user's rows. */
final class Definiteness {
  private static final double NONE = Double.NaN;

  /** An eigenvalue this small, with a unit diagonal, is no larger than the rounding of entries. */
  private static final double LEAST_EIGENVALUE = 8 * LikelihoodError.UNIT_ROUNDOFF;

  /** Rounding moves the least eigenvalue less than this between two factors of one matrix. */
  private static final double SAFE_EIGENVALUE = 16 * LEAST_EIGENVALUE;

  private final InputMatrix input;

  Definiteness(InputMatrix input) {
    this.input = input;
  }

  /** Refuses the faults that need no factorization. */
  void checkBeforeWork() {
    for (int row = 0; row < input.size(); row++) {
      double entry = input.entries().get(row, row);
      if (!(entry > 0)) {
        String what = "its diagonal holds " + entry + " at index " + row + ".";
        throw failure(Reason.DIAGONAL, what, 0, NONE, row);
      }
    }
    input.geometry().ifPresent(Definiteness::checkPlaces);
  }

  /** Sorts the rows with no nugget by a digest of their place, and compares those that tie. */
  private static void checkPlaces(PointCovariance points) {
    long[] keys =
        IntStream.range(0, points.size())
            .filter(row -> points.variance(row) + points.diagonal()[row] == points.variance(row))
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
      throw repeatedPlace(first, second, 0);
    }
  }

  private static long digest(double[][] axes, int row) {
    var print = new Fingerprint();
    for (double[] axis : axes) {
      print.addDouble(axis[row]);
    }
    return print.value() >>> 32;
  }

  /** Refuses a matrix that is singular to double precision, although its pivots were positive. */
  void requireRegular(Factorization factor, double tolerance, long seed) {
    OptionalInt row = nullDirection(factor, seed, LEAST_EIGENVALUE);
    if (row.isPresent()) {
      requireNoTwin(row.getAsInt(), tolerance);
      throw singular(row.getAsInt(), tolerance);
    }
  }

  /** Whether another factor of this matrix might fail {@link #requireRegular}. */
  boolean isNearlySingular(Factorization factor, long seed) {
    return nullDirection(factor, seed, SAFE_EIGENVALUE).isPresent();
  }

  /** The row that counts most in an eigenvector whose eigenvalue λ is below the least, if any. */
  private OptionalInt nullDirection(Factorization factor, long seed, double least) {
    // The nugget bounds λ, and rounding the entries moves that by less than n roundoffs.
    if (input.isSemidefinite() && input.relativeNugget() > input.size() * SAFE_EIGENVALUE) {
      return OptionalInt.empty();
    }
    Matrix probes = factor.solveLTransposed(Probes.gaussian(input.size(), seed));
    // The trace of the inverse is at least 1/λ; the probes all but never find a hundredth of it.
    if (probes.squaredNorm() / probes.columns() * least < 0.01) {
      return OptionalInt.empty();
    }
    // Inverse iteration, whose growth never passes 1/λ.
    Matrix x = probes.column(0).copy();
    for (int step = 0; step < 3; step++) {
      x.scale(1 / Math.sqrt(x.squaredNorm()));
      x = factor.solveLTransposed(factor.solveL(x));
      if (!(Math.sqrt(x.squaredNorm()) * least < 1)) {
        return OptionalInt.of(factor.order().inputRow(x.largestInColumn(0)));
      }
    }
    return OptionalInt.empty();
  }

  /** Refuses a row whose correlation with one other row is itself impossible. */
  void requireNoTwin(int row, double tolerance) {
    Entries a = input.entries();
    double scale = Math.sqrt(a.get(row, row));
    for (int other = 0; other < a.size(); other++) {
      double correlation = a.get(row, other) / scale / Math.sqrt(a.get(other, other));
      if (other != row && Math.abs(correlation) >= 1 - 4 * LikelihoodError.UNIT_ROUNDOFF) {
        throw input.isSemidefinite()
            ? repeatedPlace(Math.min(row, other), Math.max(row, other), tolerance)
            : indefinite(row, tolerance);
      }
    }
  }

  /** What a breakdown means, given the tolerance that may avoid it, if there is one. */
  NotPositiveDefiniteException ofBreakdown(int row, double tolerance, OptionalDouble tighter) {
    if (tighter.isEmpty()) {
      return input.isSemidefinite() ? singular(row, tolerance) : indefinite(row, tolerance);
    }
    String what =
        "compressed to a tolerance of "
            + Figures.brief(tolerance)
            + ", it breaks down at index "
            + row
            + ". Try a tolerance of "
            + Figures.brief(tighter.getAsDouble())
            + ".";
    return failure(Reason.TOLERANCE, what, tolerance, tighter.getAsDouble(), row);
  }

  private static NotPositiveDefiniteException indefinite(int row, double tolerance) {
    String what = "the pivot at index " + row + " is not positive.";
    return failure(Reason.INDEFINITE, what, tolerance, NONE, row);
  }

  private static NotPositiveDefiniteException singular(int row, double tolerance) {
    String what =
        "to double precision, the row at index "
            + row
            + " is a combination of others. "
            + "A covariance needs a nugget, a shorter range or less smoothness.";
    return failure(Reason.SINGULAR, what, tolerance, NONE, row);
  }

  private static NotPositiveDefiniteException repeatedPlace(
      int first, int second, double tolerance) {
    String what =
        "the points at indices "
            + first
            + " and "
            + second
            + " are the same place. Add a nugget, or merge them.";
    return failure(Reason.REPEATED_PLACE, what, tolerance, NONE, first, second);
  }

  private static NotPositiveDefiniteException failure(
      Reason reason, String what, double tolerance, double suggestion, int... rows) {
    return new NotPositiveDefiniteException(
        "the matrix is not positive definite: " + what, reason, rows, tolerance, suggestion);
  }
}
