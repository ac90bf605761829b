package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.Covariance;
import java.util.List;
import java.util.Map;

/**
 * How a search for the greatest likelihood ended.
 *
 * @param converged whether no nearby parameters are noticeably more likely
 * @param evaluations how many likelihoods the search asked for, on subsamples too
 * @param atBound the estimates that lie at an end of their range, as a zero nugget does
 * @param standardErrors from the likelihood's curvature. There is none for a parameter that is
 *     fixed or at a bound, and none at all where the likelihood is flat in some direction
 */
public record Fit(
    boolean converged,
    int evaluations,
    List<Parameter> atBound,
    Map<Parameter, Double> standardErrors) {

  /**
   * One evaluation of the likelihood.
   *
   * @param number counts the evaluations from 1
   * @param size how many observations it used: early evaluations use subsamples
   * @param value the log-likelihood, restricted under REML; negative infinity where the matrix was
   *     not positive definite
   * @param best the most likely covariance so far at this size, from which another fit can start
   * @param bestValue the log-likelihood of {@code best}
   */
  public record Step(int number, int size, double value, Covariance best, double bestValue) {}
}
