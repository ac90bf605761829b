package dev.tilechol.solver.statistics.fit;

import static dev.tilechol.solver.api.Parameter.ANISOTROPY_ANGLE;
import static dev.tilechol.solver.api.Parameter.ANISOTROPY_RATIO;
import static dev.tilechol.solver.api.Parameter.NUGGET;
import static dev.tilechol.solver.api.Parameter.RANGE;
import static dev.tilechol.solver.api.Parameter.SMOOTHNESS;
import static dev.tilechol.solver.api.Parameter.TIME_SCALE;
import static dev.tilechol.solver.api.Parameter.VARIANCE;
import static java.lang.StrictMath.exp;
import static java.lang.StrictMath.log;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.Kernel;
import dev.tilechol.solver.api.FitOptions;
import dev.tilechol.solver.api.Parameter;
import dev.tilechol.solver.statistics.Trend;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Coordinates for the free parameters in which the likelihood is nearly quadratic. Dense data pin
 * down V γ, where γ is one minus the correlation between neighbours, far better than V or the range
 * alone; so variance and nugget are measured against that, and the ridge runs along one coordinate.
 *
 * <pre>
 *   variance     log(V γ / the data's variance); absent when V is profiled out
 *   range        log(R √(2ν ratio) / extent), a range that means the same at any ν and ratio
 *   smoothness   log(ν / (ν + 5)), which does not flatten out as ν grows
 *   nugget       x with T = V γ sinh²(x) / 20, so that T = 0 is an ordinary point
 *   anisotropy   log(ratio) (cos 2θ, sin 2θ), so that isotropy is an ordinary point
 *   time scale   log(S / the data's balancing scale)
 * </pre>
 */
final class ParameterSpace {
  private static final double LEAST_SMOOTHNESS = 0.05;
  private static final double MOST_SMOOTHNESS = 50;

  /** Large enough that a stencil at the upper bound of the smoothness stays below infinity. */
  private static final double SMOOTHNESS_KNEE = 5;

  private static final double NUGGET_KNEE = 0.05;

  private final DataScales scales;
  private final Covariance start;
  private final boolean profiled;
  private final List<Parameter> parameters = new ArrayList<>();

  ParameterSpace(Trend trend, FitOptions options) {
    scales = new DataScales(trend, options);
    boolean hasNoise = Arrays.stream(trend.sample().noise()).anyMatch(noise -> noise > 0);
    start = options.start();
    // V factors out of the matrix only if everything on the diagonal scales with it.
    profiled =
        options.estimates(VARIANCE)
            && !hasNoise
            && (options.estimates(NUGGET) || start.nugget() == 0);
    for (Parameter parameter : Parameter.values()) {
      if (options.estimates(parameter) && !(parameter == VARIANCE && profiled)) {
        parameters.add(parameter);
      }
    }
  }

  DataScales scales() {
    return scales;
  }

  /** Whether {@link #covariance} has variance 1, to be scaled by the likelihood's own choice. */
  boolean isProfiled() {
    return profiled;
  }

  /** What each coordinate stands for. */
  List<Parameter> parameters() {
    return parameters;
  }

  double[] lower() {
    return parameters.stream().mapToDouble(parameter -> bounds(parameter)[0]).toArray();
  }

  double[] upper() {
    return parameters.stream().mapToDouble(parameter -> bounds(parameter)[1]).toArray();
  }

  boolean contains(double[] x) {
    return IntStream.range(0, x.length).allMatch(i -> x[i] == clamped(i, x[i]));
  }

  private double clamped(int i, double value) {
    double[] bounds = bounds(parameters.get(i));
    return Math.clamp(value, bounds[0], bounds[1]);
  }

  private double[] bounds(Parameter parameter) {
    return switch (parameter) {
      case VARIANCE -> new double[] {log(1e-14), log(1e4)};
      case RANGE -> new double[] {log(scales.spacing() / scales.extent() / 50), log(1000)};
      case SMOOTHNESS ->
          new double[] {fromSmoothness(LEAST_SMOOTHNESS), fromSmoothness(MOST_SMOOTHNESS)};
      case NUGGET -> new double[] {-16, 16};
      case ANISOTROPY_RATIO, ANISOTROPY_ANGLE -> new double[] {-log(1000), log(1000)};
      case TIME_SCALE -> new double[] {-log(1e6), log(1e6)};
    };
  }

  /** The covariance at a point, which may lie a little beyond the bounds. */
  Covariance covariance(double[] x) {
    Covariance c = start;
    if (has(SMOOTHNESS)) {
      c = c.withSmoothness(toSmoothness(x[index(SMOOTHNESS)]));
    }
    if (has(ANISOTROPY_RATIO)) {
      double cos = x[index(ANISOTROPY_RATIO)];
      double sin = x[index(ANISOTROPY_ANGLE)];
      double angle = Math.toDegrees(StrictMath.atan2(sin, cos)) / 2;
      c = c.withAnisotropy(exp(StrictMath.hypot(cos, sin)), angle < 0 ? angle + 180 : angle);
    }
    if (has(TIME_SCALE)) {
      c = c.withTimeScale(scales.timeScale() * exp(x[index(TIME_SCALE)]));
    }
    if (has(RANGE)) {
      c = c.withRange(scales.extent() * exp(x[index(RANGE)]) / reach(c));
    }
    double gamma = roughness(c);
    if (profiled || has(VARIANCE)) {
      c = c.withVariance(profiled ? 1 : scales.variance() * exp(x[index(VARIANCE)]) / gamma);
    }
    if (has(NUGGET)) {
      double sinh = StrictMath.sinh(x[index(NUGGET)]);
      c = c.withNugget(c.variance() * gamma * NUGGET_KNEE * sinh * sinh);
    }
    return c;
  }

  /** The point within the bounds that is nearest to a covariance. */
  double[] coordinates(Covariance c) {
    double[] x = new double[parameters.size()];
    Arrays.setAll(x, i -> clamped(i, coordinate(parameters.get(i), c)));
    return x;
  }

  private double coordinate(Parameter parameter, Covariance c) {
    double twiceAngle = 2 * Math.toRadians(c.anisotropyAngle());
    return switch (parameter) {
      case VARIANCE -> log(c.variance() * roughness(c) / scales.variance());
      case RANGE -> log(c.range() * reach(c) / scales.extent());
      case SMOOTHNESS -> fromSmoothness(c.smoothness());
      case NUGGET -> {
        double sinh = Math.sqrt(c.nugget() / c.variance() / roughness(c) / NUGGET_KNEE);
        yield log(sinh + StrictMath.hypot(1, sinh));
      }
      case ANISOTROPY_RATIO -> log(c.anisotropyRatio()) * StrictMath.cos(twiceAngle);
      case ANISOTROPY_ANGLE -> log(c.anisotropyRatio()) * StrictMath.sin(twiceAngle);
      case TIME_SCALE -> log(c.timeScale() / scales.timeScale());
    };
  }

  /**
   * Starting points from the data: ranges from the spacing to the extent, little noise and much.
   */
  List<double[]> guesses() {
    List<double[]> guesses = new ArrayList<>();
    for (double time : has(TIME_SCALE) ? new double[] {0.05, 1, 20} : new double[] {1}) {
      guesses.addAll(guessesFor(start.withTimeScale(scales.timeScale() * time)));
    }
    return guesses;
  }

  /**
   * Starting points for each of several time scales or anisotropies, along which the likelihood has
   * plateaus and lesser maxima. Each group holds the best point so far with that one change, and
   * guesses at the other parameters.
   */
  List<List<double[]>> guessesAlong(Parameter parameter, double[] best) {
    Covariance found = covariance(best);
    Covariance plain =
        start
            .withTimeScale(found.timeScale())
            .withAnisotropy(found.anisotropyRatio(), found.anisotropyAngle());
    List<List<double[]>> groups = new ArrayList<>();
    for (UnaryOperator<Covariance> change : changes(parameter)) {
      List<double[]> group = guessesFor(change.apply(plain));
      group.add(coordinates(change.apply(found)));
      groups.add(group);
    }
    return groups;
  }

  private List<UnaryOperator<Covariance>> changes(Parameter parameter) {
    List<UnaryOperator<Covariance>> changes = new ArrayList<>();
    if (parameter == TIME_SCALE) {
      for (int power = -4; power <= 6; power++) {
        double timeScale = scales.timeScale() * StrictMath.pow(4, power);
        changes.add(c -> c.withTimeScale(timeScale));
      }
      return changes;
    }
    changes.add(c -> c.withAnisotropy(1, 0));
    // The greater the ratio, the narrower the maximum in the angle.
    for (int ratio : new int[] {4, 12}) {
      IntStream.range(0, ratio)
          .forEach(k -> changes.add(c -> c.withAnisotropy(ratio, 180.0 * k / ratio)));
    }
    return changes;
  }

  private List<double[]> guessesFor(Covariance metric) {
    List<double[]> guesses = new ArrayList<>();
    for (double share : new double[] {0.1, 0.35, 0.6, 0.85}) {
      double range = scales.spacing() * StrictMath.pow(scales.extent() / scales.spacing(), share);
      Covariance c = has(RANGE) ? metric.withRange(range / reach(metric)) : metric;
      c = profiled || has(VARIANCE) ? c.withVariance(scales.variance()) : c;
      guesses.add(coordinates(c.withNugget(0.2 * c.variance() * roughness(c))));
      guesses.add(coordinates(c.withNugget(0.3 * c.variance())));
    }
    return guesses;
  }

  /** γ, kept clear of the rounding in 1 - correlation. */
  double roughness(Covariance c) {
    double x = scales.spacing() / (c.range() * Math.sqrt(c.anisotropyRatio()));
    return Math.max(0, 1 - c.correlation().applyAsDouble(x)) + 1e-10;
  }

  private static double reach(Covariance c) {
    return Math.sqrt(c.anisotropyRatio() * (c.kernel() == Kernel.MATERN ? 2 * c.smoothness() : 1));
  }

  private static double fromSmoothness(double nu) {
    return log(nu / (nu + SMOOTHNESS_KNEE));
  }

  private static double toSmoothness(double x) {
    if (x == fromSmoothness(LEAST_SMOOTHNESS)) {
      return LEAST_SMOOTHNESS;
    }
    return x == fromSmoothness(MOST_SMOOTHNESS)
        ? MOST_SMOOTHNESS
        : SMOOTHNESS_KNEE / StrictMath.expm1(-x);
  }

  private boolean has(Parameter parameter) {
    return parameters.contains(parameter);
  }

  private int index(Parameter parameter) {
    return parameters.indexOf(parameter);
  }
}
