package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Points;
import dev.tilechol.inputs.covariance.CovarianceMatrix;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Points together with what is known at each: covariates and noise. It describes both where you
 * observed and where you predict. It is immutable, and copies the arrays that it takes and gives.
 */
public final class Sites {
  private final Points points;
  private final List<TrendVariable> covariates;
  private final double @Nullable [] noise;
  private final boolean mayBeFar;

  /** A covariate, which has either numbers or labels. */
  @SuppressWarnings("ArrayRecordComponent") // Nothing compares these.
  private record TrendVariable(
      String name, double @Nullable [] numbers, @Nullable List<String> labels) {
    TrendVariable select(int[] rows) {
      return new TrendVariable(
          name,
          numbers == null ? null : pick(numbers, rows),
          labels == null ? null : Arrays.stream(rows).mapToObj(labels::get).toList());
    }
  }

  private Sites(
      Points points, List<TrendVariable> covariates, double @Nullable [] noise, boolean mayBeFar) {
    this.points = points;
    this.covariates = covariates;
    this.noise = noise;
    this.mayBeFar = mayBeFar;
  }

  /** The points, with no covariates and no noise of their own. */
  public static Sites of(Points points) {
    return new Sites(points, List.of(), null, false);
  }

  /** These sites with one more numeric column for the trend. */
  public Sites withCovariate(String name, double[] values) {
    return with(new TrendVariable(name, checkedCopy("covariate \"" + name + "\"", values), null));
  }

  /** These sites with one more covariate, whose labels each get their own level in the trend. */
  public Sites withCategories(String name, String[] labels) {
    if (labels.length != size()) {
      throw BadInputException.of(
          "covariate \"" + name + "\" needs " + size() + " labels, not " + labels.length);
    }
    return with(new TrendVariable(name, null, List.of(labels)));
  }

  /**
   * These sites with a noise variance for each, which is added to the nugget. Sites to predict or
   * draw at that have none get the mean of the observations' noise.
   */
  public Sites withNoise(double[] variances) {
    CovarianceMatrix.checkNoise(variances, size());
    return new Sites(points, covariates, variances.clone(), mayBeFar);
  }

  /**
   * These sites, to be used even if they all lie far beyond the observations and the range. Such
   * sites are otherwise refused, since they are most often in other units or have swapped axes.
   */
  public Sites allowFar() {
    return new Sites(points, covariates, noise, true);
  }

  /** The sites with the given indices, in that order. */
  public Sites select(int[] indices) {
    return new Sites(
        points.select(indices),
        covariates.stream().map(covariate -> covariate.select(indices)).toList(),
        noise == null ? null : pick(noise, indices),
        mayBeFar);
  }

  /** The number of sites. */
  public int size() {
    return points.size();
  }

  /** Where and when the sites are. */
  public Points points() {
    return points;
  }

  /** The names of the covariates, in the order in which they were added. */
  public List<String> covariateNames() {
    return covariates.stream().map(TrendVariable::name).toList();
  }

  /** The numeric covariate of this name, if there is one. */
  public Optional<double[]> covariate(String name) {
    return find(name).flatMap(found -> Optional.ofNullable(found.numbers())).map(double[]::clone);
  }

  /** The labels of the categorical covariate of this name, if there is one. */
  public Optional<List<String>> categories(String name) {
    return find(name).flatMap(found -> Optional.ofNullable(found.labels()));
  }

  /** The noise variances, if they were given. */
  public Optional<double[]> noise() {
    return Optional.ofNullable(noise).map(double[]::clone);
  }

  /** Whether {@link #allowFar} was called. */
  public boolean allowsFar() {
    return mayBeFar;
  }

  /** A copy of one finite number for each site; anything else is refused. */
  double[] checkedCopy(String name, double[] values) {
    if (values.length != size()) {
      throw BadInputException.of(
          name + " must have " + size() + " numbers, one for each point, not " + values.length);
    }
    for (int i = 0; i < values.length; i++) {
      if (!Double.isFinite(values[i])) {
        throw BadInputException.of(
            name + " must be finite, but index " + i + " holds " + values[i]);
      }
    }
    return values.clone();
  }

  private Sites with(TrendVariable covariate) {
    if (find(covariate.name()).isPresent()) {
      throw BadInputException.of("covariate \"" + covariate.name() + "\" is given twice");
    }
    return new Sites(
        points, Stream.concat(covariates.stream(), Stream.of(covariate)).toList(), noise, mayBeFar);
  }

  private Optional<TrendVariable> find(String name) {
    return covariates.stream().filter(covariate -> covariate.name().equals(name)).findFirst();
  }

  private static double[] pick(double[] values, int[] rows) {
    return Arrays.stream(rows).mapToDouble(row -> values[row]).toArray();
  }
}
