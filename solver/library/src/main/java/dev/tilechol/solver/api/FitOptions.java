package dev.tilechol.solver.api;

import dev.tilechol.inputs.api.BadInputException;
import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.CovarianceParameter;
import dev.tilechol.inputs.api.Matern;
import dev.tilechol.inputs.api.Points;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What a fit estimates, and where it starts. It is immutable. */
public final class FitOptions {
  private final Covariance start;
  private final List<Choice> choices;
  private final boolean reml;
  private final Consumer<Fit.Step> listener;

  /** Frees or fixes the parameters of some kinds or names. A later choice overrides an earlier. */
  private record Choice(boolean free, Set<Parameter> kinds, List<String> names) {
    boolean covers(CovarianceParameter p) {
      return kinds.stream().anyMatch(kind -> kind.isKindOf(p))
          || names.stream().anyMatch(p::isNamed);
    }
  }

  private FitOptions(
      Covariance start, List<Choice> choices, boolean reml, Consumer<Fit.Step> listener) {
    this.start = start;
    this.choices = choices;
    this.reml = reml;
    this.listener = listener;
  }

  /** Maximum likelihood for the variance, range, smoothness and nugget of a Matérn covariance. */
  public static FitOptions defaults() {
    return from(Matern.of(1, 1, 0.5));
  }

  /**
   * The same for the kernel of {@code start}, or for every parameter of its formula. It also gives
   * the value of each fixed parameter. The search begins there, and at guesses taken from the data;
   * a formula may leave out the values that are not fixed.
   */
  public static FitOptions from(Covariance start) {
    return new FitOptions(start, List.of(), false, _ -> {});
  }

  /** These options with the given parameters held at their starting values, in every term. */
  public FitOptions fix(Parameter... parameters) {
    return with(new Choice(false, withPartners(parameters), List.of()));
  }

  /**
   * The same for {@linkplain Covariance#parameters(String) names} such as {@code period} or {@code
   * 2.range}. The fit refuses a name that means no parameter.
   */
  public FitOptions fix(String name, String... more) {
    return with(
        new Choice(false, Set.of(), Stream.concat(Stream.of(name), Stream.of(more)).toList()));
  }

  /** These options with the given parameters estimated too, such as the time scale. */
  public FitOptions estimate(Parameter... parameters) {
    return with(new Choice(true, withPartners(parameters), List.of()));
  }

  /** These options with the restricted likelihood (REML), which allows for the estimated trend. */
  public FitOptions reml() {
    return new FitOptions(start, choices, true, listener);
  }

  /** These options with a listener, which the fitting thread calls after each evaluation. */
  public FitOptions onStep(Consumer<Fit.Step> listener) {
    return new FitOptions(start, choices, reml, listener);
  }

  /** Where the search starts, and the values of the fixed parameters. */
  public Covariance start() {
    return start;
  }

  /** Whether the covariance has such a parameter, and it is to be estimated. */
  public boolean estimates(Parameter parameter) {
    return start.parameters().stream().anyMatch(p -> parameter.isKindOf(p) && isFree(p));
  }

  /**
   * The parameters that are not fixed, with the labels of these points.
   *
   * @throws BadInputException if a fixed name means no parameter
   */
  public List<CovarianceParameter> estimated(Points points) {
    Covariance tied = start.withLabelsOf(points);
    choices.forEach(choice -> choice.names().forEach(tied::parameters));
    return tied.parameters().stream().filter(this::isFree).toList();
  }

  /** Whether the likelihood is the restricted one. */
  public boolean isReml() {
    return reml;
  }

  /** What hears of each evaluation. */
  public Consumer<Fit.Step> listener() {
    return listener;
  }

  private boolean isFree(CovarianceParameter p) {
    // A kernel that names no columns has these whether or not they were asked for.
    boolean optional =
        switch (p.kind()) {
          case ANISOTROPY_RATIO, ANISOTROPY_ANGLE, TIME_SCALE ->
              !Double.isNaN(p.value())
                  && start.terms().get(p.term()).factors().get(p.factor()).columns().isEmpty();
          default -> false;
        };
    return choices.reversed().stream()
        .filter(choice -> choice.covers(p))
        .findFirst()
        .map(Choice::free)
        .orElse(!optional);
  }

  private FitOptions with(Choice choice) {
    return new FitOptions(
        start, Stream.concat(choices.stream(), Stream.of(choice)).toList(), reml, listener);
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
