package dev.tilechol.solver.engine;

import dev.tilechol.solver.factorization.LikelihoodError;
import dev.tilechol.solver.factorization.Settings;

/**
 * The greatest error that a run accepts in a log-determinant or a log-likelihood.
 *
 * @param asked whether the user set it. The default yields to rounding errors, which no solver in
 *     double precision escapes
 */
record ErrorBudget(double accuracy, boolean asked) {

  /** A factor with more error than this may also misjudge its rounding errors. */
  private static final double TRUSTED_ERROR = 1;

  static ErrorBudget of(Settings settings) {
    return new ErrorBudget(settings.goal(), settings.accuracy().isPresent());
  }

  boolean accepts(LikelihoodError error) {
    return error.total() <= accuracy;
  }

  /** The share of the compression's error that may stay; 1 or more if tightening is of no use. */
  double wantedShare(LikelihoodError error) {
    double left = accuracy - error.rounding();
    double goal = Math.max(left, error.rounding());
    if (asked) {
      goal = left > 0 ? left : Math.max(goal, TRUSTED_ERROR);
    }
    return error.compression() <= goal ? 1 : goal / error.compression();
  }
}
