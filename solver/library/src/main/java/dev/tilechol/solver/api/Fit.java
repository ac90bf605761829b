package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.Covariance;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How a search for the greatest likelihood ended.
 *
 * @param converged whether no nearby parameters are noticeably more likely
 * @param evaluations how many likelihoods the search asked for, approximate ones too
 * @param estimates the parameters that were not fixed, in the order of the covariance's
 * @param trendSize the number of coefficients that were estimated with them
 * @param practicalRanges by the name of each range, the distance at which its kernel's correlation
 *     falls to 0.05
 */
public record Fit(
    boolean converged,
    int evaluations,
    List<ParameterEstimate> estimates,
    int trendSize,
    Map<String, Double> practicalRanges) {

  /** Akaike's criterion, given the fitted process's likelihood. The model with less is better. */
  public double aic(Likelihood likelihood) {
    return -2 * likelihood.value() + 2 * (estimates.size() + trendSize);
  }

  /** What a user should hear: which estimates lie at a bound and what that means, and a failure. */
  public List<String> warnings() {
    String failure =
        "the fit did not converge, and these are the best parameters that it found. Start again"
            + " from them, or fix a parameter: a small nugget helps with very smooth data";
    return Stream.concat(
            estimates.stream().filter(ParameterEstimate::atBound).map(ParameterEstimate::ofBound),
            converged ? Stream.empty() : Stream.of(failure))
        .toList();
  }

  /** The parameters of a kernel that lie at an end of their range. For a formula, see estimates. */
  public List<Parameter> atBound() {
    return Stream.of(Parameter.values())
        .filter(kind -> estimatesOf(kind).stream().anyMatch(ParameterEstimate::atBound))
        .toList();
  }

  /** The standard errors of a kernel's parameters. For a formula, see {@link #estimates}. */
  public Map<Parameter, Double> standardErrors() {
    Map<Parameter, Double> errors = new EnumMap<>(Parameter.class);
    for (Parameter kind : Parameter.values()) {
      List<ParameterEstimate> found = estimatesOf(kind);
      if (found.size() == 1) {
        found.getFirst().standardError().ifPresent(error -> errors.put(kind, error));
      }
    }
    return Collections.unmodifiableMap(errors);
  }

  private List<ParameterEstimate> estimatesOf(Parameter kind) {
    return estimates.stream().filter(estimate -> kind.isKindOf(estimate.parameter())).toList();
  }

  /**
   * One evaluation of the likelihood.
   *
   * @param number counts the evaluations from 1
   * @param size how many observations it used
   * @param approximate whether the values are of Vecchia's approximation, in which a fit of many
   *     rows starts
   * @param value the log-likelihood, restricted under REML; negative infinity where the matrix was
   *     not positive definite
   * @param best the most likely covariance so far in this stage, from which another fit can start
   * @param bestValue the log-likelihood of {@code best}
   */
  public record Step(
      int number, int size, boolean approximate, double value, Covariance best, double bestValue) {}
}
