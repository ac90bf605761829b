package dev.tilechol.solver.statistics.fit;

import static dev.tilechol.inputs.api.ParameterKind.ANISOTROPY_ANGLE;
import static dev.tilechol.inputs.api.ParameterKind.ANISOTROPY_RATIO;
import static dev.tilechol.inputs.api.ParameterKind.CORRELATION;
import static dev.tilechol.inputs.api.ParameterKind.RANGE;
import static dev.tilechol.inputs.api.ParameterKind.SMOOTHNESS;
import static dev.tilechol.solver.statistics.fit.FreeParameters.degree;
import static java.lang.StrictMath.exp;
import static java.lang.StrictMath.log;
import static java.lang.StrictMath.pow;

import dev.tilechol.inputs.api.Covariance;
import dev.tilechol.inputs.api.CovarianceFactor;
import dev.tilechol.inputs.api.CovarianceParameter;
import dev.tilechol.inputs.api.ParameterKind;
import dev.tilechol.solver.statistics.Trend;
import dev.tilechol.solver.statistics.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A coordinate for each free parameter, chosen so that the likelihood's ridges are nearly straight.
 * Dense data pin down V γ, where γ is one minus a term's correlation between neighbours, far better
 * than its variance V or its range alone.
 *
 * <pre>
 *   variance, nugget   V γ / the data's variance, from 0; for an sd, the root of that
 *   range              log(R √(2ν ratio) / extent), a range that means the same at any ν and ratio
 *   smoothness         log(ν / (ν + 5)), which does not flatten out as ν grows
 *   anisotropy         log(ratio) (cos 2θ, sin 2θ), so that isotropy is an ordinary point
 *   time scale         log(S / the data's balancing scale)
 *   period             the number of periods in the data's extent
 *   scale              its logarithm
 *   correlation        atanh(0.999 × the partial correlation)
 * </pre>
 */
final class ParameterSpace {
  private static final double LEAST_SMOOTHNESS = 0.05;
  private static final double MOST_SMOOTHNESS = 50;
  private static final double SMOOTHNESS_KNEE = 5;
  private static final double CORRELATION_KNEE = 0.999;

  /** A term's variance must be positive, so it vanishes at this share of the data's. */
  private static final double LEAST_VARIANCE = 1e-14;

  private final FreeParameters parameters;
  private final List<CovarianceParameter> free;
  private final DataScales scales;
  private final boolean profiled;

  ParameterSpace(Trend trend, FreeParameters parameters) {
    this.parameters = parameters;
    free = parameters.free();
    scales = new DataScales(trend, parameters);
    // A common factor can be taken out of the matrix only if everything in it scales.
    profiled =
        Arrays.stream(trend.sample().noise()).allMatch(noise -> noise == 0)
            && parameters.all().stream()
                .allMatch(p -> degree(p) == 0 || parameters.isFree(p) || p.value() == 0);
  }

  FreeParameters parameters() {
    return parameters;
  }

  DataScales scales() {
    return scales;
  }

  int size() {
    return free.size();
  }

  /** Whether the likelihood chooses a factor on the whole covariance by itself. */
  boolean isProfiled() {
    return profiled;
  }

  /** The power of such a factor by which each coordinate is multiplied. */
  double[] degrees() {
    return free.stream().mapToDouble(FreeParameters::degree).toArray();
  }

  /** The point of a multiple of the covariance at x. */
  double[] rescaled(double[] x, double scale) {
    return IntStream.range(0, size())
        .mapToDouble(i -> x[i] * pow(scale, degree(free.get(i))))
        .toArray();
  }

  double lower(int i) {
    return bounds(free.get(i))[0];
  }

  double upper(int i) {
    return bounds(free.get(i))[1];
  }

  private double[] bounds(CovarianceParameter p) {
    DistanceScale distances = scales.distances(p);
    double spacings = distances.extent() / distances.spacing();
    return switch (p.kind()) {
      case VARIANCE, SD, NUGGET -> new double[] {0, Double.POSITIVE_INFINITY};
      case RANGE -> new double[] {-log(50 * spacings), log(1000)};
      case SMOOTHNESS ->
          new double[] {fromSmoothness(LEAST_SMOOTHNESS), fromSmoothness(MOST_SMOOTHNESS)};
      case ANISOTROPY_RATIO, ANISOTROPY_ANGLE -> new double[] {-log(1000), log(1000)};
      case TIME_SCALE -> new double[] {-log(1e6), log(1e6)};
      case PERIOD -> new double[] {0.01, 100 * spacings};
      case SCALE -> new double[] {log(0.01), log(100)};
      case CORRELATION -> new double[] {fromCorrelation(-1), fromCorrelation(1)};
    };
  }

  /** The covariance at a point. */
  Covariance covariance(double[] x) {
    return parameters.start().withValues(values(x));
  }

  /** The values of all parameters at a point. */
  double[] values(double[] x) {
    double[] values = parameters.givenValues();
    for (int i = 0; i < x.length; i++) {
      values[parameters.index(free.get(i))] = shapeValue(i, x);
    }
    convertCorrelations(values, PartialCorrelations::toCorrelations);
    for (CovarianceParameter range : parameters.free(RANGE)) {
      values[parameters.index(range)] /= reach(range, values);
    }
    Covariance shape = parameters.start().withValues(values);
    for (int i = 0; i < x.length; i++) {
      CovarianceParameter p = free.get(i);
      if (degree(p) > 0) {
        double share = pow(x[i], 1 / degree(p)) / roughness(shape, p);
        share = parameters.isNoise(p) ? share : Math.max(share, LEAST_VARIANCE);
        values[parameters.index(p)] = pow(share * scales.variance(p), degree(p));
      }
    }
    return values;
  }

  /** As far as it depends on no other parameter. */
  private double shapeValue(int i, double[] x) {
    CovarianceParameter p = free.get(i);
    return switch (p.kind()) {
      case VARIANCE, SD, NUGGET -> 1;
      case RANGE -> scales.distances(p).extent() * exp(x[i]);
      case SMOOTHNESS -> toSmoothness(x[i]);
      case ANISOTROPY_RATIO -> exp(isPolar(p) ? StrictMath.hypot(x[i], x[i + 1]) : x[i]);
      case ANISOTROPY_ANGLE -> {
        double angle = Math.toDegrees(isPolar(p) ? StrictMath.atan2(x[i], x[i - 1]) / 2 : x[i]);
        yield angle - 180 * Math.floor(angle / 180);
      }
      case TIME_SCALE -> scales.timeScale() * exp(x[i]);
      case PERIOD -> scales.distances(p).extent() / x[i];
      case SCALE -> exp(x[i]);
      case CORRELATION ->
          Math.abs(x[i]) == fromCorrelation(1)
              ? Math.signum(x[i])
              : Math.clamp(StrictMath.tanh(x[i]) / CORRELATION_KNEE, -1, 1);
    };
  }

  /** The point within the bounds that is nearest to these values of all parameters. */
  double[] coordinates(double[] values) {
    Covariance covariance = parameters.start().withValues(values);
    double[] partial = values.clone();
    convertCorrelations(partial, PartialCorrelations::fromCorrelations);
    return IntStream.range(0, size())
        .mapToDouble(
            i -> Math.clamp(coordinate(free.get(i), partial, covariance), lower(i), upper(i)))
        .toArray();
  }

  private double coordinate(CovarianceParameter p, double[] values, Covariance covariance) {
    double value = values[parameters.index(p)];
    double logRatio = log(valueBeside(p, ANISOTROPY_RATIO, values, 1));
    double angle =
        Math.toRadians(Math.IEEEremainder(valueBeside(p, ANISOTROPY_ANGLE, values, 0), 180));
    return switch (p.kind()) {
      case VARIANCE, SD, NUGGET ->
          value * pow(roughness(covariance, p) / scales.variance(p), degree(p));
      case RANGE -> log(value * reach(p, values) / scales.distances(p).extent());
      case SMOOTHNESS -> fromSmoothness(value);
      case ANISOTROPY_RATIO -> logRatio * (isPolar(p) ? StrictMath.cos(2 * angle) : 1);
      case ANISOTROPY_ANGLE -> isPolar(p) ? logRatio * StrictMath.sin(2 * angle) : angle;
      case TIME_SCALE -> log(value / scales.timeScale());
      case PERIOD -> scales.distances(p).extent() / value;
      case SCALE -> log(value);
      case CORRELATION -> fromCorrelation(value);
    };
  }

  /** Where some of a factor's correlations are fixed, the others stand for themselves. */
  private void convertCorrelations(double[] values, UnaryOperator<double[]> conversion) {
    for (CovarianceParameter first : parameters.free(CORRELATION)) {
      List<CovarianceParameter> all = parameters.beside(first, CORRELATION);
      if (first.index() == 0 && free.containsAll(all)) {
        int[] indices = all.stream().mapToInt(parameters::index).toArray();
        double[] converted = conversion.apply(Vectors.pick(values, indices));
        System.arraycopy(converted, 0, values, indices[0], indices.length);
      }
    }
  }

  /** γ of a parameter's term, kept clear of the rounding in 1 - correlation; 1 with no kernel. */
  double roughness(Covariance covariance, CovarianceParameter of) {
    if (parameters.isNoise(of)) {
      return 1;
    }
    return 1
        + 1e-10
        - parameters.all().stream()
            .filter(p -> p.term() == of.term() && p.kind() == RANGE && p.index() == 0)
            .mapToDouble(range -> neighbourCorrelation(covariance, range))
            .reduce((a, b) -> a * b)
            .orElse(0);
  }

  /** That of a range's factor, at the data's spacing. */
  double neighbourCorrelation(Covariance covariance, CovarianceParameter range) {
    CovarianceFactor factor = FreeParameters.factor(covariance, range);
    double meanSquare =
        parameters.beside(range, RANGE).stream()
            .mapToDouble(p -> scales.distances(p).spacing() / factor.values(RANGE).get(p.index()))
            .map(x -> x * x)
            .average()
            .orElseThrow();
    double x = Math.sqrt(meanSquare / factor.valueOr(ANISOTROPY_RATIO, 1));
    return Math.min(1, factor.correlation().applyAsDouble(x));
  }

  /** What makes ranges comparable across smoothnesses and anisotropies. */
  double reach(CovarianceParameter range, double[] values) {
    double ratio = valueBeside(range, ANISOTROPY_RATIO, values, 1);
    return Math.sqrt(ratio * 2 * valueBeside(range, SMOOTHNESS, values, 0.5));
  }

  private double valueBeside(
      CovarianceParameter p, ParameterKind kind, double[] values, double otherwise) {
    List<CovarianceParameter> found = parameters.beside(p, kind);
    return found.isEmpty() ? otherwise : values[parameters.index(found.getFirst())];
  }

  /** Whether the ratio and the angle of a parameter's factor are both free. */
  boolean isPolar(CovarianceParameter p) {
    return free.containsAll(parameters.beside(p, ANISOTROPY_RATIO))
        && free.containsAll(parameters.beside(p, ANISOTROPY_ANGLE));
  }

  private static double fromCorrelation(double correlation) {
    double damped = CORRELATION_KNEE * Math.abs(correlation);
    return Math.copySign(log((1 + damped) / (1 - damped)) / 2, correlation);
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
}
