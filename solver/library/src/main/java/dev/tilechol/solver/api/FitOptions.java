package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.inputs.api.Matern;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** What a fit estimates, and where it starts. It is immutable. */
public final class FitOptions {
  private final Covariance start;
  private final Set<Parameter> free;
  private final boolean reml;
  private final Consumer<Fit.Step> listener;

  private FitOptions(
      Covariance start, Set<Parameter> free, boolean reml, Consumer<Fit.Step> listener) {
    this.start = start;
    this.free = free;
    this.reml = reml;
    this.listener = listener;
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
    return new FitOptions(start, free, false, _ -> {});
  }

  /** These options with the given parameters held at their starting values. */
  public FitOptions fix(Parameter... parameters) {
    Set<Parameter> fewer = EnumSet.copyOf(free);
    fewer.removeAll(withPartners(parameters));
    return new FitOptions(start, fewer, reml, listener);
  }

  /** These options with the given parameters estimated too, such as the time scale. */
  public FitOptions estimate(Parameter... parameters) {
    Set<Parameter> more = withPartners(parameters);
    more.addAll(free);
    return new FitOptions(start, more, reml, listener);
  }

  /** These options with the restricted likelihood (REML), which allows for the estimated trend. */
  public FitOptions reml() {
    return new FitOptions(start, free, true, listener);
  }

  /** These options with a listener, which the fitting thread calls after each evaluation. */
  public FitOptions onStep(Consumer<Fit.Step> listener) {
    return new FitOptions(start, free, reml, listener);
  }

  /** Where the search starts, and the values of the fixed parameters. */
  public Covariance start() {
    return start;
  }

  /** Whether the parameter is to be estimated, and the kernel has it. */
  public boolean estimates(Parameter parameter) {
    return free.contains(parameter)
        && (parameter != Parameter.SMOOTHNESS || start.kernel() == Kernel.MATERN);
  }

  /** Whether the likelihood is the restricted one. */
  public boolean isReml() {
    return reml;
  }

  /** What hears of each evaluation. */
  public Consumer<Fit.Step> listener() {
    return listener;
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
