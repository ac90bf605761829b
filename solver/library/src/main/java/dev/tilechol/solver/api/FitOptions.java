package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.solver.statistics.fit.Search;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** What a fit estimates, and where it starts. It is immutable. */
public final class FitOptions {
  private final Search search;

  private FitOptions(Search search) {
    this.search = search;
  }

  /** Maximum likelihood for the variance, range, smoothness and nugget of a Matérn covariance. */
  public static FitOptions defaults() {
    return from(Matern.of(1, 1, 0.5));
  }

  /**
   * The same for the kernel of {@code start}, which also gives the value of each fixed parameter.
   * The search begins there, unless starting values taken from the data are more likely.
   */
  public static FitOptions from(Covariance start) {
    Set<Parameter> free = EnumSet.range(Parameter.VARIANCE, Parameter.NUGGET);
    return new FitOptions(new Search(start, free, false, _ -> {}));
  }

  /** These options with the given parameters held at their starting values. */
  public FitOptions fix(Parameter... parameters) {
    Set<Parameter> free = EnumSet.noneOf(Parameter.class);
    free.addAll(search.free());
    free.removeAll(withPartners(parameters));
    return new FitOptions(new Search(search.start(), free, search.reml(), search.listener()));
  }

  /** These options with the given parameters estimated too, such as the time scale. */
  public FitOptions estimate(Parameter... parameters) {
    Set<Parameter> free = withPartners(parameters);
    free.addAll(search.free());
    return new FitOptions(new Search(search.start(), free, search.reml(), search.listener()));
  }

  /** These options with the restricted likelihood (REML), which allows for the estimated trend. */
  public FitOptions reml() {
    return new FitOptions(new Search(search.start(), search.free(), true, search.listener()));
  }

  /** These options with a listener, which the fitting thread calls after each evaluation. */
  public FitOptions onStep(Consumer<Fit.Step> listener) {
    return new FitOptions(new Search(search.start(), search.free(), search.reml(), listener));
  }

  Search search() {
    return search;
  }

  private static Set<Parameter> withPartners(Parameter... parameters) {
    Set<Parameter> all = EnumSet.noneOf(Parameter.class);
    all.addAll(List.of(parameters));
    if (all.contains(Parameter.ANISOTROPY_RATIO) || all.contains(Parameter.ANISOTROPY_ANGLE)) {
      all.addAll(List.of(Parameter.ANISOTROPY_RATIO, Parameter.ANISOTROPY_ANGLE));
    }
    return all;
  }
}
